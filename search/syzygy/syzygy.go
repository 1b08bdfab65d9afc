// Package syzygy reads Syzygy endgame tablebases of up to 7 men. They hold for chess, and
// for Cubic Chess without pawns. docs/internals/syzygy-format.md describes the files.
package syzygy

import (
	"fmt"

	"github.com/cubist-engine/cubist/engine"
)

// WDL is the result for the side to move with best play, if the halfmove clock is at 0.
type WDL int

// The results. A cursed win and a blessed loss are drawn by the fifty-move rule.
const (
	Loss WDL = iota - 2
	BlessedLoss
	Draw
	CursedWin
	Win
)

// String returns, for example, "cursed win".
func (w WDL) String() string {
	if w < Loss || w > Win {
		return fmt.Sprintf("WDL(%d)", int(w))
	}
	return [...]string{"loss", "blessed loss", "draw", "cursed win", "win"}[w-Loss]
}

// ProbeWDL returns the result of a game's current position, whatever its clock and its past.
func (s *Tablebase) ProbeWDL(g *engine.Game) (result WDL, err error) {
	board, _ := g.Snapshot(MaxPieces)
	b, err := covers(board)
	if err != nil {
		return Draw, err
	}
	if result, err = s.resolveWDL(b); err != nil {
		return Draw, err
	}
	return result, nil
}

// ProbeDTZ also returns the plies to the next capture, pawn move or mate with best play. They
// are negative in a loss, 0 in a draw, and beyond 100 in a cursed win or a blessed loss. The files
// round some distances down by a ply. A win holds if they and the halfmove clock add up to less than 100.
func (s *Tablebase) ProbeDTZ(g *engine.Game) (result WDL, dtz int, err error) {
	board, _ := g.Snapshot(MaxPieces)
	b, err := covers(board)
	if err != nil {
		return Draw, 0, err
	}
	if result, dtz, err = s.resolveDTZ(b); err != nil {
		return Draw, 0, err
	}
	return result, dtz, nil
}
