// Package dtz is the entry of a tablebase: a result, and the distance to zeroing (DTZ), which is
// the plies to the next move that resets the halfmove clock.
package dtz

import (
	"unsafe"

	"github.com/cubist-engine/cubist/internal/board/game"
)

// Value is a position's result for the side to move, with the halfmove clock at
// zero, and the plies of best play until the next zeroing move or the end of the game.
// A win that would take more plies than the clock allows is a draw.
type Value uint8

const (
	// Draw is also what an entry holds until it is solved.
	Draw Value = 0
	// GameOver is the value when the side to move has lost already.
	GameOver       = lost
	lost     Value = 128
)

// WinIn returns a win at a distance.
func WinIn(plies int) Value { return Value(plies) }

// LossIn returns a loss at a distance.
func LossIn(plies int) Value { return lost + Value(plies) }

// IsWin reports whether the side to move wins.
func (v Value) IsWin() bool { return v != Draw && v < lost }

// IsLoss reports whether the side to move loses.
func (v Value) IsLoss() bool { return v >= lost }

// Plies returns the distance to the next zeroing move or the end of the game.
func (v Value) Plies() int { return int(v &^ lost) }

// At returns the value at a halfmove clock: a draw if the 100-ply rule comes first.
func (v Value) At(clock int) Value {
	if v != lost && clock+v.Plies() > game.HalfmoveLimit {
		return Draw
	}
	return v
}

// Before returns the value of a move for its player, if v is the value after it.
func (v Value) Before(zeroes bool) Value {
	plies := v.Plies() + 1
	if zeroes {
		plies = 1
	}
	switch {
	case v == Draw || plies > game.HalfmoveLimit:
		return Draw
	case v.IsWin():
		return LossIn(plies)
	}
	return WinIn(plies)
}

// WDL returns 1 for a win, 0 for a draw and -1 for a loss.
func (v Value) WDL() int { return min(max(v.Rank(), -1), 1) }

// Rank orders values: quick wins first, then draws, then slow losses.
func (v Value) Rank() int {
	switch {
	case v.IsWin():
		return int(lost) - v.Plies()
	case v.IsLoss():
		return v.Plies() - int(lost)
	}
	return 0
}

// OfRank is the reverse of Rank.
func OfRank(rank int) Value {
	if rank > 0 {
		return WinIn(int(lost) - rank)
	}
	return Value(rank)
}

// Bytes returns the same memory as bytes.
func Bytes(values []Value) []byte {
	return unsafe.Slice((*byte)(unsafe.SliceData(values)), len(values))
}

// Values is the reverse of Bytes.
func Values(bytes []byte) []Value {
	return unsafe.Slice((*Value)(unsafe.SliceData(bytes)), len(bytes))
}
