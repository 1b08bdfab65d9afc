package checkers

import (
	"slices"

	"github.com/cubist-engine/cubist/internal/board/bitboard"
)

// MaxTurns bounds the legal turns of any position. A king's jumps keep it on a
// lattice of 8 squares with two loops, so at most 4 chains join any two of
// them. With j kings on a lattice that makes 4j(9-j) chains, 80 at most, and
// there are 4 lattices. Then come 49 diagonals to step along and 4 crownings.
const MaxTurns = 4*80 + 49 + 4

// Turns is a buffer for the turns of one position.
type Turns struct {
	Len   int
	Items [512]Turn

	// The chain being walked.
	from        Square
	first       int // this king's first item
	over, empty Set
}

// All returns the turns added so far.
func (t *Turns) All() []Turn { return t.Items[:t.Len] }

func (t *Turns) add(turn Turn) {
	t.Items[t.Len&(len(t.Items)-1)] = turn
	t.Len++
}

// Legal replaces the buffer's contents with every legal turn, jumps first.
func (g *Grid) Legal(s State, t *Turns) []Turn {
	if forced := g.Jumps(s, t); !forced {
		g.addQuiet(s, t)
	}
	return t.All()
}

// Jumps replaces the buffer's contents with the legal jumps, and reports
// whether they are the only legal turns.
func (g *Grid) Jumps(s State, t *Turns) (forced bool) {
	t.Len = 0
	empty := g.Empty(s)
	t.addChains(s.Own&s.Kings, s.Jumpable(), empty)
	if t.Len == 0 || !g.MustJump(s) {
		return false
	}
	all := t.All()
	t.Len = 0
	for _, turn := range all {
		if turn.Jumped&s.Foe != 0 && !canJumpOn(s, turn, empty) {
			t.add(turn)
		}
	}
	return true
}

// canJumpOn reports whether a chain could go on to jump another enemy.
func canJumpOn(s State, turn Turn, empty Set) bool {
	return Leaps(bitboard.Of(turn.To), s.Foe&^turn.Jumped)&(empty|bitboard.Of(turn.From)) != 0
}

// addQuiet appends the steps and the crownings, as if jumps were optional.
func (g *Grid) addQuiet(s State, t *Turns) {
	up, down := s.Steppers()
	t.addSteps(up, down, g.Empty(s))
	for men := g.Crownable(s); men != 0; men = men.Rest() {
		t.add(Turn{0, men.First(), men.First()})
	}
}

func (t *Turns) addSteps(up, down, empty Set) {
	for pieces := up&Down(empty) | down&Up(empty); pieces != 0; pieces = pieces.Rest() {
		one := pieces & -pieces
		for targets := (Up(one&up) | Down(one&down)) & empty; targets != 0; targets = targets.Rest() {
			t.add(Turn{0, pieces.First(), targets.First()})
		}
	}
}

// addChains appends every distinct chain by which one of the kings jumps pieces of a set.
func (t *Turns) addChains(kings, over, empty Set) {
	for kings &= Leaps(empty, over); kings != 0; kings = kings.Rest() {
		t.from = kings.First()
		t.first = t.Len
		t.over = over
		t.empty = empty | kings&-kings
		t.walk(t.from, 0, 1)
	}
}

// shortestLoop is the fewest jumps that two different paths can have in common.
const shortestLoop = 4

func (t *Turns) walk(at Square, jumped Set, length int) {
	for targets := Leaps(bitboard.Of(at), t.over&^jumped) & t.empty; targets != 0; targets = targets.Rest() {
		to := targets.First()
		turn := Turn{jumped | bitboard.Of((at+to)/2), t.from, to}
		if length < shortestLoop || !slices.Contains(t.Items[t.first:t.Len], turn) {
			t.add(turn)
			t.walk(to, turn.Jumped, length+1)
		}
	}
}

// Has reports whether the buffer holds a turn.
func (t *Turns) Has(turn Turn) bool { return slices.Contains(t.All(), turn) }

// allows reports whether the rule for jumps lets a turn be played.
func (g *Grid) allows(s State, turn Turn) bool {
	if turn.Jumped&s.Foe == 0 {
		return !g.MustJump(s)
	}
	return !g.ForcedJumps || !canJumpOn(s, turn, g.Empty(s))
}

// Predecessors calls visit with every state that leads to s by a legal turn that captures nothing.
func (g *Grid) Predecessors(s State, t *Turns, visit func(State)) {
	mover, empty := s.AfterNullMove(), g.Empty(s)
	kings := mover.Own & s.Kings
	// Backwards, a chain passes over the men that it demoted and the kings that it rescued.
	t.Len = 0
	for rest := kings; rest != 0; rest = rest.Rest() {
		king := rest & -rest
		t.addChains(king, mover.Foe&^s.Kings|kings^king, empty)
	}
	up, down := mover.Steppers()
	t.addSteps(down, up, empty)
	for _, turn := range t.All() {
		moved := bitboard.Of(turn.From) ^ bitboard.Of(turn.To)
		before := State{mover.Own ^ moved, mover.Foe, s.Kings ^ turn.Jumped, mover.Side}
		if kings.Has(turn.From) {
			before.Kings ^= moved
		}
		if g.allows(before, Turn{turn.Jumped, turn.To, turn.From}) {
			visit(before)
		}
	}
	for crowned := kings & g.Home[mover.Side&1]; crowned != 0; crowned = crowned.Rest() {
		if before := (State{mover.Own, mover.Foe, s.Kings ^ crowned&-crowned, mover.Side}); !g.MustJump(before) {
			visit(before)
		}
	}
}
