package chess

import (
	"errors"
	"fmt"
	"strings"

	"github.com/cubist-engine/cubist/internal/board/bitboard"
	"github.com/cubist-engine/cubist/internal/board/game"
)

var errNotAMove = errors.New("this is not a move; write one such as e4, Nf3, e2e4 or O-O")

// Parse reads a legal move in UCI, SAN or long algebraic notation, as people
// write them, or says why the text is not one.
func (b *Board) Parse(text string) (game.Move, error) {
	p := b.top
	text = normalizeMove(text)
	if kingside, ok := parseCastlingText(text); ok {
		return p.resolveCastling(kingside)
	}
	t := &moveText{}
	if !t.parse(text) {
		if new(moveText).parse(game.ReplaceForeignLetters(text, "Q")) {
			return game.NoMove, fmt.Errorf("%w; only the English K, Q, R, B and N, or figurines, are read", game.ErrForeignLetter)
		}
		return game.NoMove, errNotAMove
	}
	if p.isRotationText(t) {
		return p.resolveRotation(t)
	}
	if kingside, ok := p.isCastlingText(t); ok {
		return p.resolveCastling(kingside)
	}
	return p.resolveNormalMove(t)
}

// isRotationText recognises the forms of a rotation. XBoard enters one in two legs,
// out and back, and may save only the second: a3-a2n, from an empty square to the pawn.
func (p *Position) isRotationText(t *moveText) bool {
	returns := t.face > Pawn && t.role == 0 && p.at(t.to) == pieceOf(p.Side(), Pawn) && t.origins&p.Occupied() == 0
	return t.rotation || p.cubic && (returns || t.bracketed && t.origins == bitboard.All)
}

// isCastlingText recognises a king that is written as taking its own castling
// rook, or as going two or more squares to where castling puts it.
func (p *Position) isCastlingText(t *moveText) (kingside, ok bool) {
	us := p.Side()
	king := p.kings[us]
	if t.origins != bitboard.Of(king) || t.face != 0 || t.role != 0 && t.role != King || !homeRank(us).Has(king) {
		return false, false
	}
	kingTo, _ := castlingEnds(king, t.to)
	return t.to > king, (p.castling & homeRank(us)).Has(t.to) || t.to == kingTo && bitboard.Distance(king, t.to) > 1
}

func (p *Position) resolveCastling(kingside bool) (game.Move, error) {
	us := p.Side()
	wing, name := bitboard.Of(p.kings[us])-1, "queenside"
	if kingside {
		wing, name = ^wing, "kingside"
	}
	switch rook := p.castling & homeRank(us) & wing; {
	case rook == 0:
		return game.NoMove, fmt.Errorf("%s has no right to castle %s", game.SideName(us), name)
	case p.checkers != 0:
		return game.NoMove, errors.New("a king cannot castle out of check")
	case !p.castlingIsClear(rook.First()):
		return game.NoMove, fmt.Errorf("a piece is in the way of castling %s", name)
	case !p.castlingIsSafe(rook.First()):
		return game.NoMove, errors.New("a king cannot castle through or into check")
	default:
		return p.castlingWith(rook.First()), nil
	}
}

func (p *Position) resolveRotation(t *moveText) (game.Move, error) {
	us := p.Side()
	switch {
	case !p.cubic:
		return game.NoMove, errors.New("only Cubic Chess has rotations, and the variant is chess")
	case p.at(t.to) != pieceOf(us, Pawn) || t.role > Pawn:
		return game.NoMove, fmt.Errorf("%s has no pawn on %s to rotate", game.SideName(us), game.SquareName(t.to))
	case !t.face.stockable():
		return game.NoMove, fmt.Errorf("a pawn cannot rotate to a %s", t.face)
	case p.stocks[us].Count(t.face) == 0:
		return game.NoMove, fmt.Errorf("%s has no %s in stock", game.SideName(us), t.face)
	case p.checkers != 0:
		return game.NoMove, fmt.Errorf("%s is in check, and a rotation cannot answer it", game.SideName(us))
	}
	return p.legalRotation(t.to, t.face), nil
}

func (p *Position) resolveNormalMove(t *moveText) (game.Move, error) {
	us := p.Side()
	men := p.colors[us] & t.origins
	switch {
	case t.role != 0:
		men &= p.roles[t.role]
	case t.origins == bitboard.All && !t.capture:
		men &= p.roles[Pawn] & bitboard.File(t.to)
	case t.origins.Many():
		men &= p.roles[Pawn]
	}
	if t.role > Pawn {
		men &= attacks(t.role, t.to, p.Occupied())
	}
	found := game.NoMove
	for rest := men; rest != 0; rest = rest.Rest() {
		switch m := p.legalStep(rest.First(), t.to, max(t.face, Knight)); {
		case m == game.NoMove:
		case found != game.NoMove:
			return game.NoMove, p.ambiguityError(p.legalOrigins(men, t.to), t.to)
		default:
			found = m
		}
	}
	if found == game.NoMove {
		return game.NoMove, p.illegalMoveError(t, men)
	}
	if err := p.checkPromotion(t, found.From()); err != nil {
		return game.NoMove, err
	}
	return found, nil
}

// checkPromotion checks that a move names a new piece exactly when it is a promotion.
func (p *Position) checkPromotion(t *moveText, from square) error {
	reachesLastRank := p.at(from).role() == Pawn && lastRank(p.Side()).Has(t.to)
	switch {
	case reachesLastRank && p.cubic && t.face > Pawn:
		return errors.New("there is no promotion in Cubic Chess: the pawn stays a pawn, and may rotate later")
	case reachesLastRank && !p.cubic && !t.face.stockable():
		return errors.New("a pawn that reaches the last rank must become a queen, rook, bishop or knight")
	case !reachesLastRank && t.face != 0:
		return errors.New("only a pawn that reaches the last rank is promoted")
	}
	return nil
}

// illegalMoveError explains why none of the men that the text could mean has the move.
func (p *Position) illegalMoveError(t *moveText, men set) error {
	us := p.Side()
	side, to := game.SideName(us), game.SquareName(t.to)
	for ; men != 0; men = men.Rest() {
		switch from := men.First(); {
		case !p.pseudoLegalTargets(from).Has(t.to):
		case p.at(from).role() == King:
			return fmt.Errorf("%s's king would be in check on %s", side, to)
		case p.checkers != 0:
			return fmt.Errorf("%s is in check, and this does not answer it", side)
		default:
			return fmt.Errorf("the %s on %s is pinned to its king", p.at(from).role(), game.SquareName(from))
		}
	}
	from := t.origins.First()
	switch exact := !t.origins.Many(); {
	case exact && !p.colors[us].Has(from):
		return fmt.Errorf("%s has no man on %s", side, game.SquareName(from))
	case p.colors[us].Has(t.to):
		return fmt.Errorf("%s's own %s is on %s", side, p.at(t.to).role(), to)
	case exact && (t.role == 0 || t.role == p.at(from).role()):
		return fmt.Errorf("the %s on %s cannot move to %s", p.at(from).role(), game.SquareName(from), to)
	case t.origins != bitboard.All:
		return fmt.Errorf("%s has no such %s that can move to %s", side, max(t.role, Pawn), to)
	}
	return fmt.Errorf("%s has no %s that can move to %s", side, max(t.role, Pawn), to)
}

func (p *Position) ambiguityError(origins set, to square) error {
	var choices []string
	for ; origins != 0; origins = origins.Rest() {
		choices = append(choices, string(p.appendSAN(nil, p.legalStep(origins.First(), to, Queen))))
	}
	return fmt.Errorf("it is ambiguous: write %s", strings.Join(choices, " or "))
}
