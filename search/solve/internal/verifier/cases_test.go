package verifier

import (
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/cubist-engine/cubist/internal/board/checkers"
)

func TestTheCasesThatFitAPositionAreItsLegalTurns(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range [][2]int{{8, 5}, {8, 6}, {5, 5}, {6, 8}, {7, 6}, {4, 4}} {
		grid := checkers.NewGrid(size[0], size[1], false)
		some := func() checkers.Set { return checkers.Set(random.Uint64()) & grid.Playable }
		for side := range uint8(2) {
			cases, longest := listCases(&grid, side), 0
			for range 1500 {
				a, b, c, own := some(), some(), some(), some()
				occupied := a | b&c
				state := checkers.State{Own: occupied & own, Foe: occupied &^ own, Kings: occupied & some(), Side: side}
				got, want := map[checkers.State]bool{}, map[checkers.State]bool{}
				for _, turn := range grid.Legal(state, new(checkers.Turns)) {
					want[state.After(turn)], longest = true, max(longest, turn.Jumped.Count())
				}
				for _, c := range cases {
					mover, moverFits := c.play(armyOf(state, side), side)
					if other, otherFits := c.play(armyOf(state, side^1), side^1); moverFits && otherFits {
						got[checkers.State{Own: other.pieces, Foe: mover.pieces, Kings: mover.kings | other.kings, Side: side ^ 1}] = true
					}
				}
				if !maps.Equal(got, want) {
					t.Fatalf("%s leads to %v, not %v", grid.FEN(state), want, got)
				}
			}
			if longest < 3 && grid.Ranks > 4 {
				t.Errorf("%v: no long chain was tried", &grid)
			}
		}
	}
}
