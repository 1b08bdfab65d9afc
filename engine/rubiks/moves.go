package rubiks

import (
	"github.com/cubist-engine/cubist/internal/board/bitboard"
	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// The kinds of move. A jump's route is in the kind's low two bits.
const (
	step  uint8 = 0
	crown       = game.CrownKind
	jump  uint8 = 4
)

// The pieces, for the search's histories. Black's are one more.
const (
	steppingMan uint8 = 2 * (iota + 1)
	steppingKing
	jumpingKing
	crownedMan
)

func turnOf(m game.Move) checkers.Turn {
	if m.Kind() >= jump {
		return checkers.Chain(m.From(), m.To(), m.Kind())
	}
	return checkers.Turn{From: m.From(), To: m.To()}
}

func newMove(from, to checkers.Square, kind, piece uint8) game.Move {
	return game.NewMove(from, to, kind, piece) | game.CheckersFlag
}

func stepMove(s checkers.State, from, to checkers.Square) game.Move {
	return newMove(from, to, step, steppingMan+2*uint8(s.Kings>>(from&63)&1)+s.Side)
}

func crownMove(s checkers.State, at checkers.Square) game.Move {
	return newMove(at, at, crown, crownedMan+s.Side)
}

// jumpMove's victim has a bit each for a capture, a demotion and a rescue.
func jumpMove(s checkers.State, t checkers.Turn) game.Move {
	victim := bitboard.Some(t.Jumped&s.Foe&^s.Kings)<<2 | bitboard.Some(t.Jumped&s.Kings)<<1 | bitboard.Some(t.Jumped&s.Own)
	return newMove(t.From, t.To, jump|t.Route(), jumpingKing+s.Side).WithVictim(uint8(victim))
}

// What flipping or taking a piece wins, in centipawns.
const (
	flipValue    = 60
	captureValue = 110
)

func gain(s checkers.State, jumped checkers.Set) int {
	taken := (jumped & s.Foe &^ s.Kings).Count()
	return flipValue*(jumped.Count()-taken) + captureValue*taken
}

// Tactical appends the jumps.
func (b *Board) Tactical(list *game.List) {
	s := b.top.state
	b.grid.Jumps(s, &b.turns)
	for _, t := range b.turns.All() {
		list.Add(jumpMove(s, t), gain(s, t.Jumped))
	}
}

// Hints for quiet moves, in the units of the search's histories.
const (
	crownHint   = 8000
	exposedHint = 5000 // leaves a square where it can be jumped; the reverse is minus this
)

// Quiet is HintedQuiet, whose hints cost next to nothing.
func (b *Board) Quiet(list *game.List) { b.HintedQuiet(list) }

// HintedQuiet appends the steps and the crownings.
func (b *Board) HintedQuiet(list *game.List) {
	if b.top.facts.Forced {
		return
	}
	s := b.top.state
	empty, threats := b.grid.Empty(s), checkers.Set(b.Threats())
	up, down := s.Steppers()
	for pieces := up&checkers.Down(empty) | down&checkers.Up(empty); pieces != 0; pieces = pieces.Rest() {
		one := pieces & -pieces
		exposed := checkers.Exposed(s.Foe&s.Kings, empty|one)
		for targets := (checkers.Up(one&up) | checkers.Down(one&down)) & empty; targets != 0; targets = targets.Rest() {
			list.Add(stepMove(s, pieces.First(), targets.First()), exposedHint*(bitboard.Some(threats&one)-bitboard.Some(exposed&targets&-targets)))
		}
	}
	for men := b.grid.Crownable(s); men != 0; men = men.Rest() {
		list.Add(crownMove(s, men.First()), crownHint)
	}
}

// Threats returns the squares on which the side not to move could jump a piece.
func (b *Board) Threats() uint64 {
	s := b.top.state
	return uint64(checkers.Exposed(s.Foe&s.Kings, b.grid.Empty(s)))
}

// Decode returns the legal move with this code, or no move.
func (b *Board) Decode(code game.Code) game.Move {
	want, s := game.Move(code), b.top.state
	from, to := bitboard.Of(want.From()), bitboard.Of(want.To())
	up, down := s.Steppers()
	switch kind := want.Kind(); {
	case kind&^3 == jump:
		return b.decodeJump(turnOf(want), code)
	case b.top.facts.Forced:
	case kind == step && (checkers.Up(from&up)|checkers.Down(from&down))&to&b.grid.Empty(s) != 0:
		return stepMove(s, want.From(), want.To())
	case kind == crown && from&to&b.grid.Crownable(s) != 0:
		return crownMove(s, want.From())
	}
	return game.NoMove
}

func (b *Board) decodeJump(want checkers.Turn, code game.Code) game.Move {
	s := b.top.state
	from, to := bitboard.Of(want.From), bitboard.Of(want.To)
	if from&s.Own&s.Kings == 0 || want.Jumped&^s.Jumpable() != 0 {
		return game.NoMove
	}
	legal := !b.top.facts.Forced && !want.Jumped.Many() && checkers.Leaps(from, want.Jumped)&to&b.grid.Empty(s) != 0
	if !legal {
		b.grid.Jumps(s, &b.turns)
		legal = b.turns.Has(want)
	}
	if m := jumpMove(s, want); legal && m.Code() == code {
		return m
	}
	return game.NoMove
}

// SEE reports whether a move wins at least threshold. It counts what the
// move flips and takes; what the reply does is left to the search.
func (b *Board) SEE(m game.Move, threshold int) bool {
	return threshold <= 0 || gain(b.top.state, turnOf(m).Jumped) >= threshold
}
