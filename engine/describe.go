package engine

import (
	"cmp"

	"github.com/cubist-engine/cubist/internal/board/game"
)

// MoveKind is the rule by which a move is made.
type MoveKind string

// The kinds of move. Normal covers the ordinary moves and captures of chess, and
// a step in Rubik's Checkers.
const (
	Normal    MoveKind = "normal"
	EnPassant MoveKind = "en passant"
	Castling  MoveKind = "castling"
	Promotion MoveKind = "promotion"
	Rotation  MoveKind = "rotation"
	Jump      MoveKind = "jump"
	Crowning  MoveKind = "crowning"
)

// PlacedPiece is a piece and its square.
type PlacedPiece struct {
	Square string
	Piece  Piece
}

// MoveDescription is what a move does to the board. Squares are named as in "e4".
type MoveDescription struct {
	Kind MoveKind
	// From and To are equal if the piece stays, or comes back. In castling they are
	// the king's, in Chess960 too.
	From, To string
	// Via is the squares that a chain of jumps lands on before the last.
	Via []string
	// Piece is the piece that moves.
	Piece Piece
	// Becomes is its new role after a promotion, a rotation or a crowning, and otherwise zero.
	Becomes Role
	// Captured is the pieces that leave the board, and Flipped those that a jump
	// demotes or rescues. Both are as they stood before the move.
	Captured, Flipped []PlacedPiece
	// RookFrom and RookTo are set in castling.
	RookFrom, RookTo string
}

// Describe says what a move of the current position does, or fails if it is not legal.
func (g *Game) Describe(m Move) (MoveDescription, error) {
	if !isLegal(g.board, m) {
		return MoveDescription{}, errIllegalMove
	}
	before, squares := g.board.Diagram().Cells, squaresOf(g.board, m)
	g.board.Make(m)
	after := g.board.Diagram().Cells
	g.board.Unmake()

	last := len(squares.Path) - 1
	from, to := squares.Path[0], squares.Path[last]
	d := MoveDescription{Kind: cmp.Or(MoveKind(squares.Kind), Normal), From: game.SquareName(from), To: game.SquareName(to), Piece: pieceOf(before[from])}
	for _, s := range squares.Path[1:last] {
		d.Via = append(d.Via, game.SquareName(s))
	}
	if after[to] != before[from] {
		d.Becomes = pieceOf(after[to]).Role
	}
	for _, s := range squares.Victims {
		if victim := (PlacedPiece{game.SquareName(s), pieceOf(before[s])}); s == to || after[s] == game.EmptyCell {
			d.Captured = append(d.Captured, victim)
		} else {
			d.Flipped = append(d.Flipped, victim)
		}
	}
	if squares.Rook != nil {
		d.RookFrom = game.SquareName(squares.Rook[0])
		d.RookTo = game.SquareName(squares.Rook[1])
	}
	return d, nil
}

func squaresOf(b game.Board, m game.Move) game.Description {
	if describer, ok := b.(game.Describer); ok {
		return describer.Describe(m)
	}
	d := game.Description{Path: []uint8{m.From(), m.To()}}
	if m.To() != m.From() && b.Diagram().Cells[m.To()] != game.EmptyCell {
		d.Victims = d.Path[1:]
	}
	return d
}
