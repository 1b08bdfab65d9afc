package verifier

import (
	"slices"
	"testing"

	"github.com/cubist-engine/cubist/internal/board/checkers"
)

func TestAPairingKeepsNoMoreThanItMayAndGivesTheSame(t *testing.T) {
	const room = 4000
	grid := checkers.NewGrid(5, 5, false)
	var order []checkers.Square
	for rest := grid.Playable; rest != 0; rest = rest.Rest() {
		order = append(order, rest.First())
	}
	roomy, tight := newPairing(order, 1, 4, 1<<30), newPairing(order, 1, 4, room)
	for _, c := range slices.Repeat(listCases(&grid, 1), 2) {
		before, after := armyOf(c.before, 0).pieces, armyOf(c.after, 0).pieces
		if c.before.Own.Count() > 4 {
			continue
		}
		if !slices.Equal(tight.of(&c, before, after), roomy.of(&c, before, after)) {
			t.Fatalf("%+v is paired differently", c)
		}
		kept := 0
		for _, all := range tight.known {
			kept += 16 * len(all)
		}
		if kept > room {
			t.Fatalf("%d bytes are kept", kept)
		}
	}
	if len(tight.known) == 0 || roomy.bytes < 10*room {
		t.Errorf("%d pairings are kept, and all take %d bytes", len(tight.known), roomy.bytes)
	}
}
