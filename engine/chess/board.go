package chess

import (
	"github.com/cubist-engine/cubist/internal/board/game"
)

// Rules chooses among the games that share this package.
type Rules struct {
	// Cubic adds stocks and rotation, and takes away promotion.
	Cubic bool
	// Chess960 reads KQkq in a FEN as the outermost rooks, wherever they stand,
	// and writes castling in UCI as the king taking its rook.
	Chess960 bool
}

// Board is a position with the stack of positions before it. Its methods are
// those that the search and the game record ask of every game.
type Board struct {
	top      *Position
	stack    []Position
	firstPly int // the plies played before stack[0]
	chess960 bool
	frames   []perftFrame
}

var _ game.Board = (*Board)(nil)

func newBoard(p *Position, firstPly int, chess960 bool, plies int) *Board {
	stack := append(make([]Position, 0, plies+1), *p)
	return &Board{top: &stack[0], stack: stack, firstPly: firstPly, chess960: chess960}
}

// Position returns the current position, which is valid until it is unmade.
func (b *Board) Position() *Position { return b.top }

// Fork copies the current position with room for a number of moves.
func (b *Board) Fork(plies int) game.Board { return newBoard(b.top, b.ply(), b.chess960, plies) }

// CopyFrom takes another board's current position, and forgets its own past.
func (b *Board) CopyFrom(other game.Board) {
	o := other.(*Board)
	b.stack, b.firstPly = append(b.stack[:0], *o.top), o.ply()
	b.top = &b.stack[0]
}

// Size returns the board's size.
func (b *Board) Size() game.Size { return game.Size{Files: 8, Ranks: 8} }

func (b *Board) ply() int { return b.firstPly + len(b.stack) - 1 }

// MoveNumber returns the number of the move about to be played.
func (b *Board) MoveNumber() int { return b.ply()/2 + 1 }

func (b *Board) push() *Position {
	if n := len(b.stack); n < cap(b.stack) {
		b.stack = b.stack[:n+1]
		b.stack[n] = *b.top
	} else {
		b.stack = append(b.stack, *b.top)
	}
	b.top = &b.stack[len(b.stack)-1]
	return b.top
}

// Make plays a legal move.
func (b *Board) Make(m game.Move) *game.Facts {
	p := b.push()
	p.makeMove(m)
	return &p.facts
}

// NullMove gives the turn away. The side to move must not be in check.
func (b *Board) NullMove() *game.Facts {
	p := b.push()
	p.nullMove()
	return &p.facts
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

// Tactical appends captures, promotions to a queen and forcing rotations.
func (b *Board) Tactical(list *game.List) { b.top.tactical(list) }

// Quiet appends all other legal moves.
func (b *Board) Quiet(list *game.List) { b.top.quiet(list) }

// HintedQuiet is Quiet with a hint for each move.
func (b *Board) HintedQuiet(list *game.List) {
	first := list.Len
	b.top.quiet(list)
	b.top.addHints(list.All()[first:])
}

// Decode returns the legal move with this code, or no move.
func (b *Board) Decode(code game.Code) game.Move { return b.top.decode(code) }

// KeyAfter guesses the key after a move.
func (b *Board) KeyAfter(m game.Move) uint64 { return b.top.keyAfter(m) }

// SEE reports whether a move wins at least threshold by static exchange.
func (b *Board) SEE(m game.Move, threshold int) bool { return b.top.see(m, threshold) }

// Threats returns the squares that the side not to move attacks.
func (b *Board) Threats() uint64 { return uint64(b.top.threats()) }

// Perft counts the legal move sequences of a length of 1 or more.
func (b *Board) Perft(depth int) uint64 {
	if depth == 1 {
		return uint64(b.top.countMoves())
	}
	if len(b.frames) < depth-1 {
		b.frames = make([]perftFrame, depth-1)
	}
	return b.top.perft(b.frames[:depth-1])
}

// Ending reports mate, stalemate and insufficient material.
func (b *Board) Ending() (game.Verdict, string) {
	switch stuck := b.top.countMoves() == 0; {
	case stuck && b.top.checkers != 0:
		return game.Lost, "checkmate"
	case stuck:
		return game.Drawn, "stalemate"
	case b.top.facts.Verdict == game.Drawn:
		return game.Drawn, "insufficient material"
	}
	return game.Open, ""
}

// Diagram describes the position for drawing.
func (b *Board) Diagram() game.Diagram {
	l := game.Diagram{Files: 8, Ranks: 8, Letters: "KQRBNP", InCheck: b.top.checkers != 0}
	for s, man := range b.top.squares {
		l.Cells[s] = man.letter()
	}
	if b.top.cubic {
		l.Stocks = []string{b.top.stocks[White].letters(White), b.top.stocks[Black].letters(Black)}
	}
	return l
}
