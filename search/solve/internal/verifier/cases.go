package verifier

import (
	"slices"

	"github.com/cubist-engine/cubist/internal/board/bitboard"
	"github.com/cubist-engine/cubist/internal/board/checkers"
)

// turnCase is a turn on a board with only the pieces that it moves or jumps. With optional jumps, the
// turn is legal in just those positions that have the same on the squares that it touches, and changes no others.
type turnCase struct {
	before, after checkers.State
	// touched has those pieces, and the squares that must be empty.
	touched checkers.Set
}

// listCases finds all of a side's by asking the move generator.
func listCases(grid *checkers.Grid, side uint8) (cases []turnCase) {
	var buffer checkers.Turns
	isLegal := func(state checkers.State, turn checkers.Turn) bool {
		return slices.Contains(grid.Legal(state, &buffer), turn)
	}
	for _, turn := range possibleTurns(grid, side) {
		mover := bitboard.Of(turn.From)
		for own := range turn.Jumped.Subsets {
			for kings := range (mover | turn.Jumped).Subsets {
				before := checkers.State{Own: mover | own, Foe: turn.Jumped ^ own, Kings: kings, Side: side}
				if !isLegal(before, turn) {
					continue
				}
				c := turnCase{before, before.After(turn), mover | turn.Jumped}
				for rest := grid.Empty(before); rest != 0; rest = rest.Rest() {
					blocked := before
					blocked.Foe |= rest & -rest
					if !isLegal(blocked, turn) {
						c.touched |= rest & -rest
					}
				}
				cases = append(cases, c)
			}
		}
	}
	return cases
}

// possibleTurns returns those of a lone man, of a lone king, and of a king with an enemy on every square that it could jump.
func possibleTurns(grid *checkers.Grid, side uint8) (turns []checkers.Turn) {
	var ranks [2]checkers.Set
	for rank := range grid.Ranks {
		ranks[rank%2] |= grid.Rank(rank)
	}
	for rest := grid.Playable; rest != 0; rest = rest.Rest() {
		piece := rest & -rest
		_, rank := checkers.Place(rest.First())
		for _, state := range []checkers.State{{Own: piece}, {Own: piece, Kings: piece}, {Own: piece, Foe: ranks[1-rank%2], Kings: piece}} {
			state.Side = side
			for _, turn := range grid.Legal(state, new(checkers.Turns)) {
				if !slices.Contains(turns, turn) {
					turns = append(turns, turn)
				}
			}
		}
	}
	return turns
}

// army is one side's pieces.
type army struct{ pieces, kings checkers.Set }

func armyOf(state checkers.State, side uint8) army {
	if state.Side == side {
		return army{state.Own, state.Own & state.Kings}
	}
	return army{state.Foe, state.Foe & state.Kings}
}

// play returns what a case makes of a side's pieces, if they fit it.
func (c *turnCase) play(a army, side uint8) (_ army, fits bool) {
	after := armyOf(c.after, side)
	return army{a.pieces&^c.touched | after.pieces, a.kings&^c.touched | after.kings}, army{a.pieces & c.touched, a.kings & c.touched} == armyOf(c.before, side)
}
