package rubiks

import (
	"errors"
	"fmt"
	"strings"

	"github.com/cubist-engine/cubist/internal/board/bitboard"
	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/board/game"
)

var errNotAMove = errors.New("this is not a move; write one such as b2-c3, a1xc3xe5 or a1(K)")

// Parse reads a legal move in either notation, by any legal path, or says why
// the text is not one.
func (b *Board) Parse(text string) (game.Move, error) {
	squares, crowning, err := b.readSquares(text)
	if err != nil {
		if _, crowning, _ := b.readSquares(game.ReplaceForeignLetters(text, "K")); crowning {
			err = fmt.Errorf("%w; a king is K", game.ErrForeignLetter)
		}
		return game.NoMove, err
	}
	s := b.top.state
	if !s.Own.Has(squares[0]) {
		return game.NoMove, fmt.Errorf("%s has no piece on %s", game.SideName(s.Side), squareName(squares[0]))
	}
	var m game.Move
	switch bit := bitboard.Of(squares[0]); {
	case crowning:
		m, err = b.resolveCrown(squares[0])
	case len(squares) == 2 && (checkers.Up(bit) | checkers.Down(bit)).Has(squares[1]):
		m, err = b.resolveStep(squares[0], squares[1])
	default:
		m, err = b.resolveChain(squares)
	}
	switch {
	case err != nil:
		return game.NoMove, err
	case b.Decode(m.Code()) == m:
		return m, nil
	case turnOf(m).Jumped&s.Foe != 0:
		return game.NoMove, fmt.Errorf("jumps are forced, so the chain must go on from %s", squareName(m.To()))
	}
	return game.NoMove, fmt.Errorf("jumps are forced, and %s can jump an enemy", game.SideName(s.Side))
}

// readSquares takes the squares out of a move, whatever stands between them.
func (b *Board) readSquares(text string) (squares []checkers.Square, crowning bool, err error) {
	text = strings.ToLower(strings.TrimRight(text, "+#!?"))
	for _, suffix := range [...]string{"(k)", "=k", "k"} {
		text, crowning = strings.CutSuffix(text, suffix)
		if crowning {
			break
		}
	}
	for ; text != ""; text = strings.TrimLeft(text[2:], "-x:×–—−‑") {
		square, ok := game.ParseSquare(text[:min(len(text), 2)])
		if !ok {
			return nil, false, errNotAMove
		}
		s, dark := fromSquare64(square)
		if !dark || !b.grid.Playable.Has(s) {
			return nil, false, fmt.Errorf("%s is not one of the board's dark squares", text[:2])
		}
		squares = append(squares, s)
	}
	if crowning && len(squares) == 2 && squares[0] != squares[1] {
		return nil, false, errors.New("crowning is a whole turn, so a man cannot move and be crowned")
	}
	if crowning && len(squares) != 1 && len(squares) != 2 || !crowning && len(squares) < 2 {
		return nil, false, errNotAMove
	}
	return squares, crowning, nil
}

func (b *Board) resolveCrown(at checkers.Square) (game.Move, error) {
	s := b.top.state
	switch {
	case s.Kings.Has(at):
		return game.NoMove, fmt.Errorf("the piece on %s is a king already", squareName(at))
	case !b.grid.Crownable(s).Has(at):
		return game.NoMove, errors.New("a man can be crowned only on its own home row")
	}
	return crownMove(s, at), nil
}

func (b *Board) resolveStep(from, to checkers.Square) (game.Move, error) {
	s := b.top.state
	switch {
	case !b.grid.Empty(s).Has(to):
		return game.NoMove, fmt.Errorf("%s is not empty", squareName(to))
	case !s.Kings.Has(from) && !checkers.Homeward(s.Side, bitboard.Of(from)).Has(to):
		return game.NoMove, errors.New("a man moves only backward, toward its own home row")
	}
	return stepMove(s, from, to), nil
}

func (b *Board) resolveChain(squares []checkers.Square) (game.Move, error) {
	s := b.top.state
	turn := checkers.Turn{From: squares[0], To: squares[0]}
	for _, to := range squares[1:] {
		over := (turn.To + to) / 2
		switch {
		case !checkers.Leaps(bitboard.Of(turn.To), b.grid.Playable).Has(to):
			return game.NoMove, fmt.Errorf("%s to %s is neither a step nor one jump; name every landing square", squareName(turn.To), squareName(to))
		case !s.Kings.Has(turn.From):
			return game.NoMove, errors.New("a man cannot jump")
		case turn.Jumped.Has(over):
			return game.NoMove, fmt.Errorf("the piece on %s cannot be jumped twice in a turn", squareName(over))
		case b.grid.Empty(s).Has(over):
			return game.NoMove, fmt.Errorf("there is no piece on %s to jump", squareName(over))
		case !s.Jumpable().Has(over):
			return game.NoMove, fmt.Errorf("a king cannot jump its own king on %s", squareName(over))
		case to != turn.From && !b.grid.Empty(s).Has(to):
			return game.NoMove, fmt.Errorf("%s is not empty", squareName(to))
		}
		turn.Jumped, turn.To = turn.Jumped|bitboard.Of(over), to
	}
	return jumpMove(s, turn), nil
}
