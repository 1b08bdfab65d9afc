package web

import (
	"context"
	"time"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/protocol/control"
	"github.com/cubist-engine/cubist/protocol/review"
	"github.com/cubist-engine/cubist/search"
)

// gameReview is a review as the page shows it.
type gameReview struct {
	// Record is the game with the review's notes in it.
	Record *record `json:"record"`
	// ExpectedScores is White's, from 0 to 1, in each position of the main line.
	ExpectedScores []float64 `json:"prospects"`
	// Grades is by move: 0 fine, 1 inaccuracy, 2 mistake, 3 blunder.
	Grades   []review.Grade `json:"grades"`
	Accuracy [2]float64     `json:"accuracy"`
	// Scores is White's in each position, and null where the game has been won.
	Scores []*review.Score `json:"scores"`
	// Better is the best line in place of each move, and null if the move was fine.
	Better [][]move `json:"better"`
}

// A review gives each position this much, or less if the game is long.
const reviewDepth, reviewTime = 13, 150 * time.Millisecond

func (s *server) review(ctx context.Context, played *record, progress func(done, total int)) (*gameReview, error) {
	game, err := played.toPGN()
	if err != nil {
		return nil, err
	}
	g, err := game.Replay()
	if err != nil {
		return nil, err
	}
	limits := search.Limits{Depth: reviewDepth, MoveTime: min(reviewTime, s.SearchTime/time.Duration(g.Plies()+1)+1)}
	var r *review.Review
	if err := s.pool.use(ctx, s.Engine, func(c *control.Controller) (err error) {
		r, err = review.Game(ctx, c, g, limits, progress)
		return err
	}); err != nil {
		return nil, err
	}
	out := &gameReview{Grades: []review.Grade{}, Accuracy: [2]float64{r.Summary(engine.White).Accuracy, r.Summary(engine.Black).Accuracy}}
	for _, p := range r.Positions {
		var score *review.Score
		if len(p.Best) > 0 || p.Score == 0 {
			score = new(review.NewScore(p.Score))
		}
		out.ExpectedScores = append(out.ExpectedScores, p.ExpectedScore)
		out.Scores = append(out.Scores, score)
	}
	for _, m := range r.Moves {
		out.Grades = append(out.Grades, m.Grade)
	}
	out.Better = betterLines(g, r)
	if err := r.Annotate(game); err != nil {
		return nil, err
	}
	out.Record, err = fromPGN(game)
	return out, err
}

// maxBetterPlies is the length at which a better line is cut.
const maxBetterPlies = 8

// betterLines takes the game back to its start.
func betterLines(g *engine.Game, r *review.Review) [][]move {
	lines := make([][]move, len(r.Moves))
	for g.Undo() {
		if ply := g.Plies(); r.Moves[ply].Grade != review.Fine {
			best := r.Positions[ply].Best
			lines[ply] = describeLine(g, best[:min(len(best), maxBetterPlies)])
		}
	}
	return lines
}

func describeLine(g *engine.Game, line []engine.Move) (moves []move) {
	san := g.SANLine(line)
	for i, uci := range g.UCILine(line) {
		moves = append(moves, move{MoveText: engine.MoveText{UCI: uci, SAN: san[i]}})
	}
	return moves
}
