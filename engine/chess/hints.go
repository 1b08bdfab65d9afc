package chess

import (
	"github.com/cubist-engine/cubist/internal/board/bitboard"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// The search's histories know what has worked in other positions. A hint says what a quiet move does
// in this one, in the same units. Hints are found from sets of squares, so that they cost little for each move.
const (
	checkHint      = 6000
	cubicCheckHint = 15000
	// escapeHint is for leaving a square that a lesser enemy attacks, or that is attacked and not defended. Going to such a square is minus as much.
	escapeHint = 12000
	// From a safe square, a move may attack a greater or a loose piece, or defend one of the side's own that hangs.
	threatHint  = 7000
	defenceHint = 5000

	rotationHint       = 3000
	faceHint           = 6000 // for each step of a rotation's new face from knight to queen
	underpromotionHint = -30000
)

// cover is the squares that one side attacks.
type cover struct {
	all, twice set
	// byLessThan is, for each role of the other side, those that a lesser man attacks.
	byLessThan [8]set
}

func (c *cover) add(attacked set) {
	c.twice |= c.all & attacked
	c.all |= attacked
}

func (c *cover) fill(p *Position, side Color) {
	occupied, ahead := p.Occupied(), p.Men(side, Pawn).Forward(side)
	c.all, c.twice = ahead.Beside(), ahead.West()&ahead.East()
	c.byLessThan[Knight], c.byLessThan[Bishop] = c.all, c.all
	for men := p.Men(side, Knight); men != 0; men = men.Rest() {
		c.add(bitboard.Knight(men.First()))
	}
	for men := p.Men(side, Bishop); men != 0; men = men.Rest() {
		c.add(bitboard.Bishop(men.First(), occupied))
	}
	c.byLessThan[Rook] = c.all
	for men := p.Men(side, Rook); men != 0; men = men.Rest() {
		c.add(bitboard.Rook(men.First(), occupied))
	}
	c.byLessThan[Queen] = c.all
	for men := p.Men(side, Queen); men != 0; men = men.Rest() {
		c.add(attacks(Queen, men.First(), occupied))
	}
	c.add(bitboard.King(p.King(side)))
}

// vantages is, by role, the squares from which a man of the side to move would check, threaten or defend.
type vantages [8]struct{ checks, threats, defences set }

// findChecks leaves out the checks of pawns, and discovered ones.
func (o *vantages) findChecks(p *Position) {
	king := p.King(p.Side() ^ 1)
	o[Knight].checks = bitboard.Knight(king)
	o[Bishop].checks = bitboard.Bishop(king, p.Occupied())
	o[Rook].checks = bitboard.Rook(king, p.Occupied())
	o[Queen].checks = o[Bishop].checks | o[Rook].checks
}

// findThreats leaves out an attack along a line on which the target would strike first.
func (o *vantages) findThreats(p *Position, defended set) {
	them, occupied := p.Side()^1, p.Occupied()
	o[Pawn].threats = (p.Army(them) &^ p.roles[Pawn]).PawnAttacks(them)
	for men := p.Men(them, Knight) &^ defended; men != 0; men = men.Rest() {
		o[Bishop].threats |= bitboard.Bishop(men.First(), occupied)
		o[Rook].threats |= bitboard.Rook(men.First(), occupied)
	}
	o[Queen].threats = o[Bishop].threats | o[Rook].threats
	for men := p.Men(them, Bishop) &^ defended; men != 0; men = men.Rest() {
		straights := bitboard.Rook(men.First(), occupied)
		o[Knight].threats |= bitboard.Knight(men.First())
		o[Rook].threats |= straights
		o[Queen].threats |= straights
	}
	for men := p.Men(them, Rook); men != 0; men = men.Rest() {
		diagonals := bitboard.Bishop(men.First(), occupied)
		o[Knight].threats |= bitboard.Knight(men.First())
		o[Bishop].threats |= diagonals
		if !defended.Has(men.First()) {
			o[Queen].threats |= diagonals
		}
	}
	for men := p.Men(them, Queen); men != 0; men = men.Rest() {
		o[Knight].threats |= bitboard.Knight(men.First())
		o[Bishop].threats |= bitboard.Bishop(men.First(), occupied)
		o[Rook].threats |= bitboard.Rook(men.First(), occupied)
	}
}

func (o *vantages) findDefences(p *Position, hanging set) {
	for ; hanging != 0; hanging = hanging.Rest() {
		o[Knight].defences |= bitboard.Knight(hanging.First())
		o[Bishop].defences |= bitboard.Bishop(hanging.First(), p.Occupied())
		o[Rook].defences |= bitboard.Rook(hanging.First(), p.Occupied())
	}
	o[Queen].defences = o[Bishop].defences | o[Rook].defences
}

// addHints scores some of the position's quiet moves.
func (p *Position) addHints(moves []game.ScoredMove) {
	var (
		ours, theirs cover
		byRole       vantages
	)
	ours.fill(p, p.Side())
	theirs.fill(p, p.Side()^1)
	undefended := theirs.all &^ ours.all
	hanging := undefended & p.Army(p.Side()) &^ p.roles[Pawn] &^ p.roles[King]
	byRole.findChecks(p)
	if p.checkers == 0 {
		byRole.findThreats(p, theirs.all)
		byRole.findDefences(p, hanging)
	}
	forCheck := checkHint
	if p.cubic {
		forCheck = cubicCheckHint
	}
	// A piece attacks the square that it goes to, so that square needs a second defender.
	unguarded := theirs.all &^ ours.twice
	for i, scored := range moves {
		m := scored.Move()
		role, from, to := piece(m.Piece()).role(), m.From(), m.To()
		cheap, vantage := theirs.byLessThan[role], &byRole[role]
		hint, unsafe := has(cheap|hanging, from)*escapeHint, cheap|unguarded
		switch {
		case role == King:
			continue
		case role == Pawn:
			unsafe = undefended
		case isRotation(m):
			hint, unsafe = rotationHint+faceHint*int(role-Knight), cheap|undefended
		case isPromotion(m):
			hint = underpromotionHint
		}
		hint += has(vantage.checks, to)*forCheck - has(unsafe, to)*escapeHint +
			has(vantage.threats&^unsafe, to)*threatHint + has(vantage.defences&^unsafe, to)*defenceHint
		moves[i] = game.WithScore(m, hint)
	}
}

// has returns 1 if a set has a square, and else 0.
func has(squares set, s square) int { return int(squares >> (s & 63) & 1) }
