package chess

import (
	"github.com/cubist-engine/cubist/internal/board/bitboard"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// checkMask returns the squares on which a man other than the king may land: all
// of them, or those that answer the check.
func (p *Position) checkMask() set {
	switch {
	case p.checkers == 0:
		return bitboard.All
	case p.checkers.Many():
		return 0
	}
	return p.checkers | bitboard.Between(p.kings[p.Side()], p.checkers.First())
}

// pinMask returns the squares that a man of the side to move can go to without
// uncovering its king.
func (p *Position) pinMask(from square) set {
	if p.pinned.Has(from) {
		return bitboard.Line(p.kings[p.Side()], from)
	}
	return bitboard.All
}

// kingSteps returns which of the targets the king can safely step to.
func (p *Position) kingSteps(targets set) set {
	king := p.kings[p.Side()]
	steps := bitboard.King(king) & targets
	if steps == 0 {
		return 0
	}
	return steps &^ p.threatsAmong(steps, p.Occupied()^bitboard.Of(king))
}

// pawnPushes returns where the pawns of the side to move land after one step and after two.
func (p *Position) pawnPushes(checkMask set) (single, double set) {
	us, empty := p.Side(), ^p.Occupied()
	pawns := p.Men(us, Pawn) &^ (p.pinned &^ bitboard.File(p.kings[us]))
	single = pawns.Forward(us) & empty
	return single & checkMask, (single & thirdRank(us)).Forward(us) & empty & checkMask
}

// pawnCaptures returns where the pawns of the side to move can capture towards
// the a-file and towards the h-file, leaving en passant aside.
func (p *Position) pawnCaptures(checkMask set) (west, east set) {
	us := p.Side()
	pawns := p.Men(us, Pawn)
	ahead := (pawns &^ p.pinned).Forward(us)
	west, east = ahead.West(), ahead.East()
	for pinned := pawns & p.pinned; pinned != 0; pinned = pinned.Rest() {
		ahead := (pinned & -pinned).Forward(us)
		line := bitboard.Line(p.kings[us], pinned.First())
		west, east = west|ahead.West()&line, east|ahead.East()&line
	}
	targets := p.colors[us^1] & checkMask
	return west & targets, east & targets
}

// promotionRank returns where the pawns of the side to move promote: in Cubic, nowhere.
func (p *Position) promotionRank() set {
	if p.cubic {
		return 0
	}
	return lastRank(p.Side())
}

// tactical lists captures, promotions to a queen, and forcing rotations.
func (p *Position) tactical(list *game.List) {
	us := p.Side()
	occupied := p.Occupied()
	checkMask := p.checkMask()
	ours := p.colors[us]
	targets := p.colors[us^1] & checkMask
	captureValues := p.captureValues(us)
	p.tacticalPawnMoves(list, checkMask, captureValues)
	for men := ours & p.roles[Knight] &^ p.pinned; men != 0; men = men.Rest() {
		p.addCaptures(list, men.First(), bitboard.Knight(men.First())&targets, captureValues)
	}
	for men := ours & p.diagonals(); men != 0; men = men.Rest() {
		from := men.First()
		p.addCaptures(list, from, bitboard.Bishop(from, occupied)&targets&p.pinMask(from), captureValues)
	}
	for men := ours & p.straights(); men != 0; men = men.Rest() {
		from := men.First()
		p.addCaptures(list, from, bitboard.Rook(from, occupied)&targets&p.pinMask(from), captureValues)
	}
	p.addCaptures(list, p.kings[us], p.kingSteps(p.colors[us^1]), captureValues)
	if p.canRotate() {
		p.tacticalRotations(list)
	}
}

// addCaptures scores by the victim, and among equal victims by the lesser attacker.
func (p *Position) addCaptures(list *game.List, from square, targets set, captureValues *pieceValues) {
	for ; targets != 0; targets = targets.Rest() {
		to, mover := targets.First(), p.at(from)
		victim := p.at(to).role()
		list.Add(newMove(from, to, plain, mover).WithVictim(uint8(victim)), captureValues[victim]-int(mover.role()))
	}
}

func (p *Position) tacticalPawnMoves(list *game.List, checkMask set, captureValues *pieceValues) {
	us := p.Side()
	pawn := pieceOf(us, Pawn)
	step := pawnStep(us)
	promoting := p.promotionRank()
	west, east := p.pawnCaptures(checkMask)
	for i, targets := range [2]set{west, east} {
		for ; targets != 0; targets = targets.Rest() {
			to := targets.First()
			from, victim := to-step+1-2*square(i), p.at(to).role()
			if !promoting.Has(to) {
				list.Add(newMove(from, to, plain, pawn).WithVictim(uint8(victim)), captureValues[victim])
				continue
			}
			for face := Queen; face >= Knight; face-- {
				list.Add(p.promotion(from, to, face), captureValues[victim]+boardValues[face]-boardValues[Queen]/2)
			}
		}
	}
	if p.Men(us, Pawn).Forward(us)&promoting != 0 {
		single, _ := p.pawnPushes(checkMask & promoting)
		for ; single != 0; single = single.Rest() {
			list.Add(p.promotion(single.First()-step, single.First(), Queen), boardValues[Queen]-boardValues[Pawn])
		}
	}
	if p.epSquare != 0 {
		for pawns := p.enPassantCapturers(p.epSquare); pawns != 0; pawns = pawns.Rest() {
			list.Add(newMove(pawns.First(), p.epSquare, enPassant, pawn).WithVictim(uint8(Pawn)), captureValues[Pawn])
		}
	}
}

// promotion builds a promotion, which is tactical if it captures or makes a queen.
func (p *Position) promotion(from, to square, face Role) game.Move {
	m := newMove(from, to, withFace(promote, face), pieceOf(p.Side(), face))
	if victim := p.at(to).role(); victim != 0 || face == Queen {
		return m.WithVictim(uint8(victim))
	}
	return m
}

// quiet lists every legal move that tactical does not.
func (p *Position) quiet(list *game.List) {
	us := p.Side()
	occupied := p.Occupied()
	checkMask := p.checkMask()
	ours, targets := p.colors[us], checkMask&^occupied
	p.quietPawnMoves(list, checkMask)
	for role := Knight; role <= Queen; role++ {
		for men := ours & p.roles[role]; men != 0; men = men.Rest() {
			from := men.First()
			m := newMove(from, 0, plain, pieceOf(us, role))
			for moves := attacks(role, from, occupied) & targets & p.pinMask(from); moves != 0; moves = moves.Rest() {
				list.Add(m.WithTo(moves.First()), 0)
			}
		}
	}

	king := pieceOf(us, King)
	steps, rooks := p.kingMoves(^occupied)
	for ; steps != 0; steps = steps.Rest() {
		list.Add(newMove(p.kings[us], steps.First(), plain, king), 0)
	}
	for ; rooks != 0; rooks = rooks.Rest() {
		list.Add(newMove(p.kings[us], rooks.First(), castle, king), 0)
	}
	if p.canRotate() {
		p.quietRotations(list)
	}
}

func (p *Position) quietPawnMoves(list *game.List, checkMask set) {
	us := p.Side()
	pawn, step := pieceOf(us, Pawn), pawnStep(us)
	single, double := p.pawnPushes(checkMask)
	for promoting := single & p.promotionRank(); promoting != 0; promoting = promoting.Rest() {
		for face := Knight; face < Queen; face++ {
			list.Add(p.promotion(promoting.First()-step, promoting.First(), face), 0)
		}
	}
	for single &^= p.promotionRank(); single != 0; single = single.Rest() {
		list.Add(newMove(single.First()-step, single.First(), plain, pawn), 0)
	}
	for ; double != 0; double = double.Rest() {
		list.Add(newMove(double.First()-2*step, double.First(), plain, pawn), 0)
	}
}
