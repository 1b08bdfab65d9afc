package chess

import (
	"fmt"

	"github.com/cubist-engine/cubist/internal/board/bitboard"
	"github.com/cubist-engine/cubist/internal/board/game"
)

const (
	fileC, fileD, fileE, fileF, fileG = 2, 3, 4, 5, 6

	corners = (bitboard.FileA | bitboard.FileH) & (bitboard.Rank1 | bitboard.Rank8)
)

// castlingEnds returns where the king and the rook land, wherever they start.
func castlingEnds(king, rook square) (kingTo, rookTo square) {
	if rook > king {
		return king&56 | fileG, king&56 | fileF
	}
	return king&56 | fileC, king&56 | fileD
}

// isOrthodoxCastling reports whether a king and a rook stand as in orthodox chess.
func isOrthodoxCastling(king, rook square) bool { return king&7 == fileE && corners.Has(rook) }

// kingMoves returns which of some targets the king can step to, and the rooks that it can castle with now.
// It finds the enemy's attacks once, for both.
func (p *Position) kingMoves(targets set) (steps, rooks set) {
	us, king := p.Side(), p.kings[p.Side()]
	if p.checkers == 0 {
		for rest := p.castling & p.colors[us]; rest != 0; rest = rest.Rest() {
			if p.castlingIsClear(rest.First()) {
				rooks |= rest & -rest
			}
		}
	}
	if rooks == 0 {
		return p.kingSteps(targets), 0
	}
	steps = bitboard.King(king) & targets
	attacked := p.threatsAmong(steps|homeRank(us), p.Occupied()^bitboard.Of(king))
	mayShield := p.straights()&p.colors[us^1]&homeRank(us) != 0
	for rest := rooks; rest != 0; rest = rest.Rest() {
		if kingsPath(king, rest.First())&attacked != 0 || mayShield && !p.castlingIsSafe(rest.First()) {
			rooks ^= rest & -rest
		}
	}
	return steps &^ attacked, rooks
}

// kingsPath returns the squares that a king crosses in castling, and the one that it lands on.
func kingsPath(king, rook square) set {
	kingTo, _ := castlingEnds(king, rook)
	return bitboard.Between(king, kingTo) | bitboard.Of(kingTo)
}

func (p *Position) castlingIsClear(rook square) bool {
	king := p.kings[p.Side()]
	kingTo, rookTo := castlingEnds(king, rook)
	path := bitboard.Between(king, kingTo) | bitboard.Between(rook, rookTo) | bitboard.Of(kingTo) | bitboard.Of(rookTo)
	return path&(p.Occupied()^bitboard.Of(king)^bitboard.Of(rook)) == 0
}

// castlingIsSafe looks at the king's path with the rook removed, because in
// Chess960 the rook may be all that shields it.
func (p *Position) castlingIsSafe(rook square) bool {
	path := kingsPath(p.kings[p.Side()], rook)
	return path&p.threatsAmong(path, p.Occupied()^bitboard.Of(rook)) == 0
}

// outerRook returns a side's outermost home-rank rook on one wing, if any.
func (p *Position) outerRook(c Color, kingside bool) set {
	rooks, below := p.Men(c, Rook)&homeRank(c), bitboard.Of(p.kings[c])-1
	if kingside && rooks&^below != 0 {
		return bitboard.Of(rooks.Last())
	}
	if !kingside && rooks&below != 0 {
		return bitboard.Of(rooks.First())
	}
	return 0
}

// readCastling reads the castling field of a FEN, in the standard, X-FEN or
// Shredder form. Rights that the board contradicts are dropped with a warning.
func (p *Position) readCastling(field string, chess960 bool) (warnings []string, err error) {
	if field == "-" {
		return nil, nil
	}
	if len(field) > 4 {
		return nil, fmt.Errorf("castling: %s has more than four rights", game.Quote(field))
	}
	for _, letter := range field {
		c, lower := White, letter+('a'-'A')
		if letter >= 'a' {
			c, lower = Black, letter
		}
		if lower != 'k' && lower != 'q' && (lower < 'a' || lower > 'h') {
			return nil, fmt.Errorf("castling: %q is not one of KQkq or a rook's file", letter)
		}
		if reason := p.grantCastling(c, byte(lower), chess960); reason != "" {
			warnings = append(warnings, fmt.Sprintf("castling right %c dropped: %s", letter, reason))
		}
	}
	return warnings, nil
}

// grantCastling grants one right, or returns why not. A file letter always
// means Chess960 castling; k and q do only if chess960 is set.
func (p *Position) grantCastling(c Color, letter byte, chess960 bool) (refusal string) {
	king, name := p.kings[c], game.SideName(c)
	rook := p.Men(c, Rook) & homeRank(c) & bitboard.File(letter-'a')
	byWing := letter > 'h'
	if byWing {
		rook = p.outerRook(c, letter == 'k')
	}
	wing := bitboard.Of(king) - 1
	if rook&wing == 0 {
		wing = ^wing
	}
	switch {
	case !homeRank(c).Has(king):
		return name + "'s king has left its home rank"
	case rook == 0:
		return name + " has no rook for it"
	case byWing && !chess960 && !isOrthodoxCastling(king, rook.First()):
		return name + "'s king or rook is not on its home square, and Chess960 is off"
	case p.castling&homeRank(c)&wing&^rook != 0:
		return name + " already has a right on that wing"
	}
	p.toggleCastling(rook &^ p.castling)
	return ""
}

// appendCastling writes the castling field as X-FEN, which for orthodox
// positions is the standard form.
func (p *Position) appendCastling(text []byte, chess960 bool) []byte {
	if p.castling == 0 {
		return append(text, '-')
	}
	for c := White; c <= Black; c++ {
		king := p.kings[c]
		for rooks := p.castling & homeRank(c); rooks != 0; rooks &^= bitboard.Of(rooks.Last()) {
			rook := rooks.Last()
			letter := 'A' + rook&7
			if p.outerRook(c, rook > king).Has(rook) && (chess960 || isOrthodoxCastling(king, rook)) {
				letter = 'Q'
				if rook > king {
					letter = 'K'
				}
			}
			text = append(text, letter+c*('a'-'A'))
		}
	}
	return text
}
