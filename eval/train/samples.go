package train

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/cubist-engine/cubist/eval"
	"github.com/cubist-engine/cubist/eval/internal/evalfile"
	"github.com/cubist-engine/cubist/eval/traindata"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// sample is a position to learn from.
type sample struct {
	// words and tags are the position as the model encodes it.
	words []uint16
	// target is the share of the point that the side to move should expect.
	target float32
	tags   tags
	side   uint8
	// startsRun is set for the first sample of a run: some samples that follow each other in one game.
	startsRun bool
}

// tags is a few small facts about a position, which are the model's own.
type tags [4]uint8

// encoder appends what a model needs of a position. It gets a run's positions in order.
type encoder func(board game.Board, words []uint16, startsRun bool) ([]uint16, tags)

// visitor is shown a position with its game's number. A target is worked out only if it asks for one.
type visitor func(number int, board game.Board, target func() float64)

// heldOutEvery is how many games there are for each that is held out.
const heldOutEvery = 32

// eachPosition shows visit the positions of a file that are to be learned from, or
// those that are held out.
func (c *Config) eachPosition(d *dataset, file dataFile, games *traindata.Batch, heldOut bool, visit visitor) error {
	var (
		scale     = d.scales[file.rules]
		targets   []float64
		classical game.Evaluator
		replayer  = traindata.Replayer{Rules: games.Recipe.Rules}
		walker    = randomWalk{random: rand.New(rand.NewPCG(c.Seed^games.Recipe.Seed, uint64(games.Number)))}
	)
	for i := range games.Games {
		g, number := &games.Games[i], games.Number*traindata.GamesPerBatch+i
		// Whole games are held out, since the positions of one are much alike.
		// The walks of a file share their random numbers, so none of them can be left out.
		wanted := heldOut == (file.rules == d.rules && number%heldOutEvery == 0)
		if !wanted && c.Imitate == 0 {
			continue
		}
		var (
			at      int
			current game.Board
		)
		target := func() float64 {
			if len(targets) == 0 {
				targets = c.targets(targets, g, current.Facts().Side+uint8(at), scale)
			}
			return targets[at]
		}
		targets = targets[:0]
		if c.Imitate > 0 {
			target = func() float64 {
				if classical == nil {
					classical = eval.Model{Kind: eval.Classical}.New(file.rules, current)
				}
				return evalfile.Logistic(float64(classical.Evaluate(current)) / scale)
			}
		}
		_, err := replayer.Play(g.FEN, g.Moves, func(ply int, board game.Board, next game.Move) {
			at, current = ply, board
			switch {
			case c.Imitate > 0:
				walker.walk(board, c.Imitate, func() {
					if wanted {
						visit(number, board, target)
					}
				})
			case isQuiet(board.Facts(), next, g.Scores[ply]):
				visit(number, board, target)
			}
		})
		if err != nil {
			return fmt.Errorf("%s: game %d: %w", file.path, i+1, err)
		}
	}
	return nil
}

// maxScore is above any evaluation, and below any proved win.
const maxScore = 10000

// isQuiet reports whether a position's score is one that an evaluation could know.
func isQuiet(facts *game.Facts, best game.Move, score int16) bool {
	return !facts.Forced && !best.IsTactical() && score > -maxScore && score < maxScore
}

// targets works out a game's targets from its end, as TD(lambda) does. What was found
// a few moves later says more than a short search, and is far less noisy than the result.
func (c *Config) targets(buffer []float64, g *traindata.Game, firstSide uint8, scale float64) []float64 {
	targets := resize(buffer, len(g.Scores))
	later := float64(halvesFor(g, firstSide+uint8(len(g.Scores)))) / 2
	// A result that was adjudicated is only as sure as its last score.
	if last := len(g.Scores) - 1; last >= 0 && g.Scores[last] != traindata.NoScore {
		later = 1 - evalfile.Logistic(float64(g.Scores[last])/scale)
	}
	for ply, score := range slices.Backward(g.Scores) {
		later = 1 - later
		if score != traindata.NoScore {
			later = (1-c.Lookahead)*evalfile.Logistic(float64(score)/scale) + c.Lookahead*later
		}
		targets[ply] = (1-c.ResultShare)*later + c.ResultShare*float64(halvesFor(g, firstSide+uint8(ply)))/2
	}
	return targets
}
