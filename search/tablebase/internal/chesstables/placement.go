package chesstables

import (
	"fmt"
	"strings"

	"github.com/cubist-engine/cubist/engine/chess"
	"github.com/cubist-engine/cubist/internal/board/bitboard"
	"github.com/cubist-engine/cubist/internal/board/game"
)

type (
	set    = bitboard.Set
	square = bitboard.Square
)

type man struct {
	role   chess.Role
	color  chess.Color
	square square
}

// order is the man's place in a placement: the pawns come first, and White's before Black's.
func (m man) order() uint8 { return uint8(m.role)<<1 | m.color }

func (m man) attacks(occupied set) set {
	switch m.role {
	case chess.Pawn:
		return bitboard.Pawn(m.color, m.square)
	case chess.Knight:
		return bitboard.Knight(m.square)
	case chess.Bishop:
		return bitboard.Bishop(m.square, occupied)
	case chess.Rook:
		return bitboard.Rook(m.square, occupied)
	}
	return bitboard.Bishop(m.square, occupied) | bitboard.Rook(m.square, occupied)
}

// placement is a position without its kings.
type placement struct {
	ending Ending
	list   [maxMen]man
	count  uint8
	side   chess.Color
}

func (p *placement) men() []man { return p.list[:p.count] }

// insert adds a man in its order, and leaves the ending as it is.
func (p *placement) insert(m man) {
	i := p.count
	for ; i > 0 && p.list[i-1].order() > m.order(); i-- {
		p.list[i] = p.list[i-1]
	}
	p.list[i] = m
	p.count++
}

// remove takes the man off a square, if there is one, and leaves the ending as it is.
func (p *placement) remove(s square) (m man, found bool) {
	for i, m := range p.men() {
		if m.square == s {
			copy(p.list[i:], p.list[i+1:])
			p.count--
			return m, true
		}
	}
	return man{}, false
}

func (p *placement) squares() (byColor [2]set) {
	for _, m := range p.men() {
		byColor[m.color&1] |= bitboard.Of(m.square)
	}
	return byColor
}

func (p *placement) occupied() set {
	byColor := p.squares()
	return byColor[0] | byColor[1]
}

// isPossible reports whether each man has a square of its own.
func (p *placement) isPossible() bool { return p.occupied().Count() == int(p.count) }

// swapped returns the same placement for the other colour, from the other side of the board.
func (p *placement) swapped() placement {
	q := placement{ending: p.ending.swapped(), side: p.side ^ 1}
	for _, m := range p.men() {
		q.insert(man{m.role, m.color ^ 1, flipRanks.square(m.square)})
	}
	return q
}

// legalRow returns the squares that Black's king may be on, with White's on a square.
func (p *placement) legalRow(occupied set, whiteKing square) set {
	if occupied.Has(whiteKing) {
		return 0
	}
	occupied |= bitboard.Of(whiteKing)
	legal := ^(occupied | bitboard.King(whiteKing))
	for _, m := range p.men() {
		if m.color != p.side {
			continue
		}
		if attacks := m.attacks(occupied); m.color == chess.White {
			legal &^= attacks
		} else if attacks.Has(whiteKing) {
			legal &= bitboard.Between(m.square, whiteKing)
		}
	}
	return legal
}

// legalRows is legalRow for every square.
func (p *placement) legalRows(rows *[64]set) {
	occupied := p.occupied()
	for whiteKing := range square(64) {
		rows[whiteKing] = p.legalRow(occupied, whiteKing)
	}
}

// move is a move of a man. It is legal where no king stands on its path, and the position after it is legal.
type move struct {
	from, to square
	// becomes is the role that a pawn is promoted or rotated to, or zero.
	becomes chess.Role
	zeroes  bool
	// doubleStep is set if the move may allow a capture en passant.
	doubleStep bool
}

func (m move) path() set { return bitboard.Between(m.from, m.to) }

// maxMoves is room for the moves of three queens.
const maxMoves = 27 * maxMen

// moves appends the moves of the side to move, but for its king's. A rotation in check needs no
// rule of its own, since it leaves the king in check.
func (p *placement) moves(moves []move) []move {
	byColor := p.squares()
	foes, occupied := byColor[p.side^1], byColor[0]|byColor[1]
	for _, m := range p.men() {
		switch {
		case m.color != p.side:
		case m.role == chess.Pawn:
			moves = p.pawnMoves(moves, m.square, foes, occupied)
		default:
			for targets := m.attacks(occupied) &^ byColor[p.side]; targets != 0; targets = targets.Rest() {
				moves = append(moves, move{from: m.square, to: targets.First(), zeroes: foes.Has(targets.First())})
			}
		}
	}
	return moves
}

func (p *placement) pawnMoves(moves []move, from square, foes, occupied set) []move {
	const lastRanks = bitboard.Rank1 | bitboard.Rank8
	convert := func(to square) {
		for role := chess.Queen; role >= chess.Knight; role-- {
			if p.ending.canBecome(p.side, role) {
				moves = append(moves, move{from: from, to: to, becomes: role, zeroes: true})
			}
		}
	}
	if p.ending.cubic {
		convert(from)
	}
	step := bitboard.Of(from).Forward(p.side) &^ occupied
	for targets := step | bitboard.Pawn(p.side, from)&foes; targets != 0; targets = targets.Rest() {
		if to := targets.First(); !p.ending.cubic && lastRanks.Has(to) {
			convert(to)
		} else {
			moves = append(moves, move{from: from, to: to, zeroes: true})
		}
	}
	if second := step.Forward(p.side) &^ occupied; second != 0 && bitboard.Of(from).Forward(p.side^1)&lastRanks != 0 {
		moves = append(moves, move{from: from, to: second.First(), zeroes: true, doubleStep: true})
	}
	return moves
}

// after returns the placement after a move.
func (p *placement) after(m move) placement {
	q := *p
	mover, _ := q.remove(m.from)
	q = q.afterKingMove(m.to)
	if m.becomes != 0 {
		q.ending.convert(mover.color, m.becomes)
		mover.role = m.becomes
	}
	mover.square = m.to
	q.insert(mover)
	return q
}

// afterKingMove returns the placement after a king moves to a square, and captures what is there.
func (p *placement) afterKingMove(to square) placement {
	q := p.passed()
	if victim, found := q.remove(to); found {
		q.ending.capture(victim.color, victim.role)
	}
	return q
}

// passed returns the placement with the other side to move.
func (p *placement) passed() placement {
	q := *p
	q.side ^= 1
	return q
}

// enPassant appends the placements after each capture of a pawn that has just made a double step.
func (p *placement) enPassant(after []placement, pawn square) []placement {
	for _, m := range p.men() {
		if m.role == chess.Pawn && m.color == p.side && bitboard.Of(pawn).Beside().Has(m.square) {
			q := p.afterKingMove(pawn)
			q.remove(m.square)
			q.insert(man{chess.Pawn, m.color, bitboard.Of(pawn).Forward(m.color).First()})
			after = append(after, q)
		}
	}
	return after
}

// fen writes the position with the kings on some squares.
func (p *placement) fen(whiteKing, blackKing square) string {
	const lowerCase = 'a' - 'A'
	d := game.Diagram{Files: 8, Ranks: 8}
	for s := range d.Cells {
		d.Cells[s] = game.EmptyCell
	}
	d.Cells[whiteKing], d.Cells[blackKing] = 'K', 'k'
	for _, m := range p.men() {
		d.Cells[m.square] = roleLetters[m.role] + m.color*lowerCase
	}
	text := d.AppendBoard(nil)
	if p.ending.cubic {
		text = fmt.Appendf(text, "[%s%s]", &p.ending.armies[0].stock, strings.ToLower(p.ending.armies[1].stock.String()))
	}
	return string(text) + [2]string{" w", " b"}[p.side] + " - - 0 1"
}
