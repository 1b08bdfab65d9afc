// Package traindata is self-play games as they are stored for training: a folder of
// batches, each a file of whole games with a score for each move.
package traindata

import (
	"errors"
	"fmt"
	"math"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// GamesPerBatch is the number of games in a batch.
const GamesPerBatch = 100

// Recipe is the settings that, with its number and the program's version, determine a batch's games.
type Recipe struct {
	Rules engine.Rules `json:"rules"`
	Seed  uint64       `json:"seed"`
	// Nodes is the soft limit of each search.
	Nodes int `json:"nodes"`
	// RandomPlies open each game, and in every other game there is one more.
	RandomPlies int `json:"random_plies"`
	// Captures, unless zero, goes on with random moves until there have been from half this many captures to all.
	Captures int `json:"captures,omitempty"`
	// Takeback, unless zero, is the lead that ends a game. The next game then starts from one of its level positions, with another move.
	Takeback int `json:"takeback,omitempty"`
	// DrawClock, unless zero, is the halfmove clock at which a game is stopped as a draw.
	DrawClock int `json:"draw_clock,omitempty"`
	// Evaluation is its kind, and EvalFile the SHA-256 of the file that held it, if any did.
	Evaluation string `json:"evaluation"`
	EvalFile   string `json:"eval_file,omitempty"`
	Tablebase  bool   `json:"tablebase,omitempty"`
	Syzygy     bool   `json:"syzygy,omitempty"`
}

// Batch is some games that were played together.
type Batch struct {
	Recipe Recipe `json:"recipe"`
	Number int    `json:"number"`
	Games  []Game `json:"-"`
}

// NoScore is the score of a move that was chosen at random.
const NoScore = math.MinInt16

// Game is one game. It may be adjudicated before its end.
type Game struct {
	// FEN is empty for the usual start.
	FEN string
	// Moves holds the 16-bit codes that [Game.Append] writes and [Game.Replay] reads.
	Moves []uint16
	// Scores holds the search's score of the position before each move, for its player.
	Scores []int16
	// WhiteHalfPoints is White's result in half points.
	WhiteHalfPoints uint8
}

// Positions counts the positions that have a score.
func (b *Batch) Positions() (count int) {
	for _, g := range b.Games {
		for _, score := range g.Scores {
			if score != NoScore {
				count++
			}
		}
	}
	return count
}

// Append adds a move with its score.
func (g *Game) Append(m engine.Move, score int) {
	g.Moves, g.Scores = append(g.Moves, uint16(m.Code())), append(g.Scores, int16(score))
}

// Replay plays a game through, by the rules of its batch.
func (g *Game) Replay(rules engine.Rules) (*engine.Game, error) {
	var moves []engine.Move
	replayer := Replayer{Rules: rules}
	_, err := replayer.Play(g.FEN, g.Moves, func(_ int, _ game.Board, next game.Move) { moves = append(moves, next) })
	if err != nil {
		return nil, err
	}
	played, err := engine.NewGame(rules, g.FEN)
	for i := 0; err == nil && i < len(moves); i++ {
		err = played.Make(moves[i])
	}
	return played, err
}

// Check replays every game, and compares the result of each finished one with its final position.
func (b *Batch) Check() error {
	replayer := Replayer{Rules: b.Recipe.Rules}
	for i := range b.Games {
		g := &b.Games[i]
		board, err := replayer.Play(g.FEN, g.Moves, func(int, game.Board, game.Move) {})
		if err == nil {
			verdict, _ := board.Ending()
			if verdict == game.Drawn && g.WhiteHalfPoints != 1 || verdict == game.Lost && g.WhiteHalfPoints != 2*board.Facts().Side {
				err = errors.New("its result is not that of its last position")
			}
		}
		if err != nil {
			return fmt.Errorf("game %d: %w", i+1, err)
		}
	}
	return nil
}
