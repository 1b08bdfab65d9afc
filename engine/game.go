package engine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/cubist-engine/cubist/internal/board/game"
)

// MaxPlies is the longest game that can be recorded.
const MaxPlies = 20000

// Move is a move in one position of one game. Its bits are not for storing:
// use [Game.UCI] or [Game.SAN].
type Move = game.Move

// NoMove is the absence of a move. In a game's record it is a passed turn.
const NoMove = game.NoMove

// Color is a side.
type Color uint8

// The sides.
const (
	White Color = iota
	Black
)

// String returns "White" or "Black".
func (c Color) String() string { return game.SideName(uint8(c)) }

// Game is a start position and the moves played from it. It is not safe for
// use by several goroutines at once; give each a [Game.Clone].
type Game struct {
	rules    Rules
	start    game.Board // never moved on
	board    game.Board
	moves    []Move
	keys     []uint64 // of the position before each move
	warnings []string
	// forgotten counts the first moves, which the board can no longer take back.
	forgotten int
	// keepsAll is set once the game has been taken back past those.
	keepsAll bool
}

// recentPlies is how many positions a game's board keeps, so that it stays small. Most games are
// never taken back, and one that is taken back further is played again from its start, once.
const recentPlies = 8

// NewGame starts a game from a FEN, or from the start position if fen is empty.
func NewGame(rules Rules, fen string) (*Game, error) {
	rules, err := rules.resolve(fen)
	if err != nil {
		return nil, err
	}
	start, warnings, err := openBoard(rules, fen)
	switch {
	case err != nil && fen == "":
		return nil, err
	case err != nil:
		return nil, fmt.Errorf("FEN %s: %w", game.Quote(fen), err)
	}
	return &Game{rules: rules, start: start, board: start.Fork(recentPlies), warnings: warnings}, nil
}

// Start returns a new game at this one's start position.
func (g *Game) Start() *Game {
	return &Game{rules: g.rules, start: g.start, board: g.start.Fork(recentPlies), warnings: g.warnings}
}

// Grow makes room for some more moves. It only saves time.
func (g *Game) Grow(plies int) {
	g.moves, g.keys = slices.Grow(g.moves, plies), slices.Grow(g.keys, plies)
}

// Clone returns a copy that shares nothing that changes.
func (g *Game) Clone() *Game {
	clone := *g
	clone.board, clone.moves, clone.keys = g.board.Fork(recentPlies), slices.Clone(g.moves), slices.Clone(g.keys)
	clone.forgotten, clone.keepsAll = len(g.moves), false
	return &clone
}

// Rules returns the rules, with the variant's proper name, and without the
// options that it does not have.
func (g *Game) Rules() Rules { return g.rules }

// Warnings lists what was dropped from the FEN because the board contradicts it.
func (g *Game) Warnings() []string { return slices.Clone(g.warnings) }

// StartFEN returns the position before the first move.
func (g *Game) StartFEN() string { return g.start.FEN() }

// FEN returns the current position.
func (g *Game) FEN() string { return g.board.FEN() }

// Turn returns the side to move.
func (g *Game) Turn() Color { return Color(g.board.Facts().Side) }

// MoveNumber returns the number of the move about to be played.
func (g *Game) MoveNumber() int { return g.board.MoveNumber() }

// HalfmoveClock returns the plies since the last move that the rule of 50 moves counts from.
func (g *Game) HalfmoveClock() int { return int(g.board.Facts().HalfmoveClock) }

// Plies returns how many moves have been played, counting each side's.
func (g *Game) Plies() int { return len(g.moves) }

// Moves returns the moves played so far.
func (g *Game) Moves() []Move { return slices.Clone(g.moves) }

// LastMove returns the move just played, or [NoMove].
func (g *Game) LastMove() Move {
	if len(g.moves) == 0 {
		return NoMove
	}
	return g.moves[len(g.moves)-1]
}

// LegalMoves returns the legal moves. A draw by rule does not take them away:
// only having none, as in mate and stalemate, does.
func (g *Game) LegalMoves() []Move {
	var list game.List
	legal := list.Legal(g.board)
	moves := make([]Move, len(legal))
	for i, ranked := range legal {
		moves[i] = ranked.Move()
	}
	return moves
}

// Parse reads a legal move in UCI notation or in the notation for people, or
// says why the text is not one.
func (g *Game) Parse(text string) (Move, error) {
	return g.board.Parse(text)
}

// Play parses and makes moves in turn. It stops at the first that is not legal,
// with an error that names it.
func (g *Game) Play(moves ...string) error {
	for _, text := range moves {
		if _, err := g.ParseAndMake(text); err != nil {
			return fmt.Errorf("move %s %s: %w", g.moveLabel(), game.Quote(text), err)
		}
	}
	return nil
}

// ParseAndMake is [Game.Parse] and [Game.Make] in one, which checks the move only once.
func (g *Game) ParseAndMake(text string) (Move, error) {
	m, err := g.board.Parse(text)
	if err == nil {
		err = g.record(m)
	}
	if err != nil {
		return NoMove, err
	}
	g.board.Make(m)
	return m, nil
}

// Replay is [Game.Play] for a record, such as [Game.UCIMoves] writes, in which
// 0000 is a passed turn.
func (g *Game) Replay(moves ...string) (err error) {
	for i := 0; i < len(moves) && err == nil; i++ {
		if moves[i] == passUCI {
			err = g.Pass()
		} else {
			err = g.Play(moves[i])
		}
	}
	return err
}

// moveLabel returns "12." for White's twelfth move and "12..." for Black's.
func (g *Game) moveLabel() string {
	return fmt.Sprint(g.MoveNumber(), [2]string{".", "..."}[g.Turn()])
}

var errIllegalMove = errors.New("the move is not legal in this position")

// Make plays a legal move of the current position.
func (g *Game) Make(m Move) error {
	if !isLegal(g.board, m) {
		return errIllegalMove
	}
	err := g.record(m)
	if err == nil {
		g.board.Make(m)
	}
	return err
}

// MakeAndAppendSAN is [Game.Make], and also appends what [Game.SAN] gives for the move.
func (g *Game) MakeAndAppendSAN(text []byte, m Move) ([]byte, error) {
	if !isLegal(g.board, m) {
		return text, errIllegalMove
	}
	if err := g.record(m); err != nil {
		return text, err
	}
	return g.board.MakeSAN(text, m), nil
}

// Pass gives the turn away, as analysis sometimes does. No game allows it in play.
func (g *Game) Pass() error {
	if g.board.Facts().Forced {
		return fmt.Errorf("%s must answer a threat, and cannot pass", g.Turn())
	}
	err := g.record(NoMove)
	if err == nil {
		g.board.NullMove()
	}
	return err
}

func isLegal(b game.Board, m Move) bool {
	return m != NoMove && b.Decode(m.Code()) == m
}

var errTooLong = fmt.Errorf("the game is longer than the limit of %d plies", MaxPlies)

// record notes a move that is about to be made on the board.
func (g *Game) record(m Move) error {
	played := len(g.moves)
	if played >= MaxPlies {
		return errTooLong
	}
	if played-g.forgotten == recentPlies && !g.keepsAll {
		g.board.CopyFrom(g.board)
		g.forgotten = played
	}
	g.moves, g.keys = append(g.moves, m), append(g.keys, g.board.Facts().Key)
	return nil
}

// Undo takes back the last move, and reports whether there was one.
func (g *Game) Undo() bool {
	last := len(g.moves) - 1
	if last < 0 {
		return false
	}
	if last < g.forgotten {
		g.recallAll()
	}
	g.moves, g.keys = g.moves[:last], g.keys[:last]
	g.board.Unmake()
	return true
}

// recallAll plays the game again on a board that keeps every position.
func (g *Game) recallAll() {
	g.board, g.forgotten, g.keepsAll = g.start.Fork(len(g.moves)+recentPlies), 0, true
	for _, m := range g.moves {
		if m == NoMove {
			g.board.NullMove()
		} else {
			g.board.Make(m)
		}
	}
}

// Snapshot is how the search and the evaluation see a game. It returns a board
// with room for a number of moves, and the keys of the earlier positions that
// could yet be repeated, oldest first.
func (g *Game) Snapshot(plies int) (game.Board, []uint64) {
	repeatable := min(len(g.keys), int(g.board.Facts().HalfmoveClock), game.HalfmoveLimit)
	return g.board.Fork(plies), slices.Clone(g.keys[len(g.keys)-repeatable:])
}
