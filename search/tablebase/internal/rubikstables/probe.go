package rubikstables

import (
	"fmt"

	"github.com/cubist-engine/cubist/engine/rubiks"
	"github.com/cubist-engine/cubist/internal/board/dtz"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// Probe gives as the distance a whole halfmove clock for each piece, and then
// the plies to the next capture.
func (ts *Tables) Probe(board game.Board) (result game.Probe, known bool) {
	s := board.(*rubiks.Board).State()
	if s.Pieces() > ts.Cardinality {
		return result, false
	}
	value, known := ts.Value(s)
	result.Distance = (game.HalfmoveLimit+1)*s.Pieces() + value.Plies()
	result.WDL = value.At(int(board.Facts().HalfmoveClock)).WDL()
	return result, known
}

// Lookup implements driver.Solver. It also knows every position in which the game is over, even outside the tables.
func (ts *Tables) Lookup(board game.Board) (dtz.Value, error) {
	s := board.(*rubiks.Board).State()
	if !ts.Grid.CanMove(s) {
		return dtz.GameOver, nil
	}
	if v, known := ts.Value(s); known {
		return v, nil
	}
	if t := ts.tableOf(s); t != nil {
		_, damage := t.file.At(t.index(s))
		return dtz.Draw, damage
	}
	return dtz.Draw, fmt.Errorf("there is no table for %d pieces against %d on %s", s.Own.Count(), s.Foe.Count(), &ts.Grid)
}
