package rubikseval

import (
	"github.com/cubist-engine/cubist/engine/rubiks"
	"github.com/cubist-engine/cubist/eval/internal/features"
	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// A side's planes in Rubik's Checkers.
const (
	kingsPlane = iota
	menPlane
	// exposedPlane is its pieces that an enemy king could jump.
	exposedPlane
	// countsPlane has 16 levels each of its pieces, its kings and its safe steps,
	// and then a bit that is always set, whose row is the neurons' bias.
	countsPlane
	basicPlanes
)

// The planes that rubiks-2 adds for each side.
const (
	// safeStepPlane is the squares that its safe steps lead to, and stuckPlane its pieces that have none.
	safeStepPlane = basicPlanes + iota
	stuckPlane
	// rescuePlane is its men that one of its kings could jump, and so crown.
	rescuePlane
	// tacticsPlane counts its safe steps, and what it can jump now and after one of them.
	tacticsPlane
	allPlanes
)

const outputBuckets = 4

// Layouts lists the NNUE inputs that suit a board, the oldest first.
func Layouts(board game.Board) []*features.Layout {
	grid := board.(*rubiks.Board).Grid()
	basic := &features.Layout{Name: "rubiks-1", Planes: 2 * basicPlanes, OutputBuckets: outputBuckets, Read: read}
	full := &features.Layout{Name: "rubiks-2", Planes: 2 * allPlanes, OutputBuckets: outputBuckets, Extends: []string{basic.Name}, Read: readWithTactics}
	place := func(side, plane int, bit uint8) uint8 {
		if plane == countsPlane || plane == tacticsPlane || !grid.Playable.Has(bit) {
			return bit
		}
		// If no turn of the board keeps the dark squares dark, Black sees light
		// ones, and so has rows of its own.
		file, rank := checkers.Place(bit)
		if side == 1 {
			rank = grid.Ranks - 1 - rank
			if grid.Ranks%2 == 0 {
				file = grid.Files - 1 - file
			}
		}
		return uint8(8*rank + file)
	}
	basic.SetPerspectives(2, place)
	full.SetPerspectives(2, place)
	return []*features.Layout{basic, full}
}

func read(board game.Board, f *features.Features) {
	b := board.(*rubiks.Board)
	state := b.State()
	empty := b.Grid().Empty(state)
	describe(f, state, empty)
	describe(f, state.AfterNullMove(), empty)
	f.Key = b.Facts().Key
	f.Side = state.Side
	f.Perspectives = [2]uint8{0, 1}
	f.OutputBucket = uint8(min(max(state.Pieces()-5, 0)/3, outputBuckets-1))
	f.Ply, f.ParentKey = b.Parent()
}

// describe describes the pieces that a state calls its own.
func describe(f *features.Features, state checkers.State, empty checkers.Set) {
	planes := (*[2*basicPlanes - 1]checkers.Set)(f.Planes[state.Side&1:])
	kings, jumpers := state.Own&state.Kings, state.Foe&state.Kings
	up, down := state.Steppers()
	safe := (checkers.Up(up) | checkers.Down(down)) & empty &^ checkers.Exposed(jumpers, empty|state.Own)
	planes[2*kingsPlane], planes[2*menPlane] = kings, state.Own^kings
	planes[2*exposedPlane] = state.Own & checkers.Exposed(jumpers, empty)
	planes[2*countsPlane] = features.OneHot(0, state.Own.Count(), 15) | features.OneHot(16, kings.Count(), 15) | features.OneHot(32, safe.Count(), 15) | 1<<48
}

// Material returns the share of the playable squares that have a piece.
func Material(board game.Board) float64 {
	b := board.(*rubiks.Board)
	return float64(b.State().Pieces()) / float64(b.Grid().Playable.Count())
}
