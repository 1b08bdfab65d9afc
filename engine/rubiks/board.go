// Package rubiks holds the rules and the notation of Rubik's Checkers Challenge,
// on grids from 4x4 to 8x8.
//
// Most programs want package engine, which plays every game through one type.
package rubiks

import (
	"math/bits"

	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/board/game"
)

type position struct {
	facts game.Facts
	state checkers.State
}

// Board is a position with the stack of positions before it. Its methods are
// those that the search and the game record ask of every game.
type Board struct {
	grid     checkers.Grid
	salt     uint64 // keeps the keys of different grids apart
	top      *position
	stack    []position
	firstPly int
	turns    checkers.Turns
	buffers  []checkers.Turns // for Perft
}

var _ game.Board = (*Board)(nil)

func newBoard(grid checkers.Grid, state checkers.State, clock uint16, firstPly, plies int) *Board {
	b := &Board{grid: grid, salt: game.Mix(uint64(grid.Playable)), stack: make([]position, 0, plies+1), firstPly: firstPly}
	b.push(state, clock)
	return b
}

// Grid returns the size of the board and its rule for jumps.
func (b *Board) Grid() *checkers.Grid { return &b.grid }

// State returns the current pieces.
func (b *Board) State() checkers.State { return b.top.state }

// Fork copies the current position with room for a number of moves.
func (b *Board) Fork(plies int) game.Board {
	return newBoard(b.grid, b.top.state, b.top.facts.HalfmoveClock, b.ply(), plies)
}

// CopyFrom takes another board's current position, and forgets its own past.
func (b *Board) CopyFrom(other game.Board) {
	o := other.(*Board)
	b.stack, b.firstPly = append(b.stack[:0], *o.top), o.ply()
	b.top = &b.stack[0]
}

// Size returns the grid's size.
func (b *Board) Size() game.Size { return game.Size{Files: b.grid.Files, Ranks: b.grid.Ranks} }

func (b *Board) ply() int { return b.firstPly + len(b.stack) - 1 }

// MoveNumber returns the number of the move about to be played.
func (b *Board) MoveNumber() int { return b.ply()/2 + 1 }

// fold hashes two words into one. A position is only three words, so hashing it
// whole is cheaper than keeping a Zobrist key.
func fold(a, b uint64) uint64 {
	high, low := bits.Mul64(a^0x8d5c3a7e1f42b96d, b^0xc2f1793b5ae8064b)
	return high ^ low
}

func (b *Board) key(s checkers.State) uint64 {
	// The 36 bits of kings are split between the spare ends of the other two words.
	return fold(fold(uint64(s.Own|s.Kings<<checkers.Squares), uint64(s.Foe|s.Kings>>(64-checkers.Squares)<<checkers.Squares)|uint64(s.Side)<<63), b.salt)
}

// partialKey hashes some of the pieces.
func partialKey(a, b checkers.Set) uint32 {
	return uint32(uint64(a+b*0x9e3779b97f4a7c15) * 0xd6e8feb86659fd93 >> 32)
}

// push leaves CanNullMove unset: zugzwang decides this game.
func (b *Board) push(s checkers.State, clock uint16) *game.Facts {
	b.stack = append(b.stack, position{})
	p := &b.stack[len(b.stack)-1]
	p.state, b.top = s, p
	p.facts.Key = b.key(s)
	p.facts.HalfmoveClock = clock
	p.facts.Side = s.Side
	p.facts.PartialKeys[0], p.facts.PartialKeys[1] = partialKey(s.Own, s.Own&s.Kings), partialKey(s.Foe, s.Foe&s.Kings)
	p.facts.PartialKeys[2] = partialKey(s.Own&^s.Kings, s.Foe&^s.Kings) + uint32(s.Pieces())
	p.facts.Material = int16(captureValue*(s.Own.Count()-s.Foe.Count()) + flipValue*((s.Own&s.Kings).Count()-(s.Foe&s.Kings).Count()))
	p.facts.Forced = b.grid.MustJump(s)
	if !b.grid.CanMove(s) {
		p.facts.Verdict = game.Lost
	}
	return &p.facts
}

// Make plays a legal move.
func (b *Board) Make(m game.Move) *game.Facts {
	turn, clock := turnOf(m), b.top.facts.HalfmoveClock+1
	if b.top.state.Captures(turn) {
		clock = 0
	}
	return b.push(b.top.state.After(turn), clock)
}

// NullMove gives the turn away.
func (b *Board) NullMove() *game.Facts {
	return b.push(b.top.state.AfterNullMove(), b.top.facts.HalfmoveClock+1)
}

// Parent returns how many moves the board has made, and the key of the position before the last.
func (b *Board) Parent() (made int, key uint64) {
	made = len(b.stack) - 1
	return made, b.stack[max(made-1, 0)].facts.Key
}

// Unmake takes back the last Make or NullMove.
func (b *Board) Unmake() {
	b.stack = b.stack[:len(b.stack)-1]
	b.top = &b.stack[len(b.stack)-1]
}

// Facts describes the current position.
func (b *Board) Facts() *game.Facts { return &b.top.facts }

// KeyAfter returns the key after a move or a pass.
func (b *Board) KeyAfter(m game.Move) uint64 {
	next := b.top.state.AfterNullMove()
	if m != game.NoMove {
		next = b.top.state.After(turnOf(m))
	}
	return b.key(next)
}

// Perft counts the legal move sequences of a length of 1 or more.
func (b *Board) Perft(depth int) uint64 {
	if len(b.buffers) < depth {
		b.buffers = make([]checkers.Turns, depth)
	}
	return b.grid.Perft(b.top.state, b.buffers[:depth])
}

// Ending reports a side that has no pieces, or no legal turn.
func (b *Board) Ending() (game.Verdict, string) {
	switch {
	case b.top.state.Own == 0:
		return game.Lost, "capturing every piece"
	case b.top.facts.Verdict == game.Lost:
		return game.Lost, "blockade"
	case b.top.facts.HalfmoveClock >= game.HalfmoveLimit:
		return game.Drawn, "the 100-ply rule"
	}
	return game.Open, ""
}
