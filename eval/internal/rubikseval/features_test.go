package rubikseval

import (
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/internal/testutil"
)

func TestSafeStepsAreThoseThatAllowNoNewJump(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		grid := checkers.NewGrid(4+random.IntN(5), 4+random.IntN(5), false)
		some := func() checkers.Set { return checkers.Set(random.Uint64()) & grid.Playable }
		pieces, own, men := some(), some(), some()
		state := checkers.State{Own: pieces & own, Foe: pieces &^ own, Kings: pieces &^ (men & some()), Side: uint8(random.IntN(2))}
		empty, jumpers := grid.Empty(state), state.Foe&state.Kings

		var want [3]checkers.Set
		for rest := state.Own; rest != 0; rest = rest.Rest() {
			from := rest &^ rest.Rest()
			steps, kind := checkers.Homeward(state.Side, from), 1
			if from&state.Kings != 0 {
				steps, kind = checkers.Up(from)|checkers.Down(from), 0
			}
			for steps &= empty; steps != 0; steps = steps.Rest() {
				to := steps &^ steps.Rest()
				if checkers.Exposed(jumpers, empty^from^to)&to == 0 && checkers.Exposed(jumpers, from)&state.Own == 0 {
					want[kind] |= to
					want[2] |= from
				}
			}
		}
		if kingSteps, manSteps, movers := safeSteps(state, empty); want != [3]checkers.Set{kingSteps, manSteps, movers} {
			t.Fatalf("%s: got %x %x %x, want %x", grid.FEN(state), kingSteps, manSteps, movers, want)
		}
	}
}

// A stored network means nothing under other inputs, so a layout never changes.
func TestEveryLayoutKeepsItsInputs(t *testing.T) {
	random, sums := rand.New(rand.NewPCG(1, 2)), map[string]uint64{}
	for _, size := range []string{"8x5", "8x6", "5x6"} {
		board, _ := testutil.Game(t, engine.Rules{Variant: "rubiks", Board: size}, "").Snapshot(200)
		for legal := new(game.List).Legal(board); len(legal) > 0 && board.MoveNumber() < 100; legal = new(game.List).Legal(board) {
			board.Make(legal[random.IntN(len(legal))].Move())
			for _, layout := range Layouts(board) {
				f := layout.New()
				layout.Read(board, &f)
				for plane, on := range f.Planes {
					for ; on != 0; on = on.Rest() {
						sums[layout.Name] = game.Mix(sums[layout.Name] + uint64(layout.Perspectives[f.Side][64*plane+int(on.First())]))
					}
				}
			}
		}
	}
	if want := (map[string]uint64{"rubiks-1": 0x1fe1098c780f160a, "rubiks-2": 0xccb2630f3920612}); !maps.Equal(sums, want) {
		t.Errorf("%#x", sums)
	}
}
