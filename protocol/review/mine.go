package review

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/eval"
	"github.com/cubist-engine/cubist/eval/traindata"
	"github.com/cubist-engine/cubist/protocol/control"
	"github.com/cubist-engine/cubist/search"
	"github.com/cubist-engine/cubist/search/problem"
)

const (
	// A move is the only one that wins if it has at least the expected score winning, no other
	// has more than notWinning, and it leads by minLead centipawns. The gap
	// between the two is what lets a longer search agree.
	winning, notWinning = 0.87, 0.6
	minLead             = 200
	// maxSteps is the most moves that a solver must find.
	maxSteps = 6
	// nearlyWinning is what a short search must show for a longer one to be worth its time.
	nearlyWinning = 0.75
	// The two searches before the one that confirms a step are this many times shorter.
	firstCheckRatio, checkRatio = 100, 10
)

// DefaultPuzzleNodes is the length of the search that confirms each step of a puzzle.
const DefaultPuzzleNodes = 100_000

// Source is a game to look for puzzles in.
type Source struct {
	Game *engine.Game
	// Scores, if it is not nil, holds an earlier search's score before each move, for
	// its player. Then only the positions in which a win is new are tried.
	Scores []int16
}

// SelfPlay returns the games of a file of training games.
func SelfPlay(path string) ([]Source, error) {
	batch, err := traindata.Load(path)
	if err != nil {
		return nil, err
	}
	sources := make([]Source, len(batch.Games))
	for i, stored := range batch.Games {
		g, err := stored.Replay(batch.Recipe.Rules)
		if err != nil {
			return nil, fmt.Errorf("%s: game %d: %w", path, i+1, err)
		}
		sources[i] = Source{g, stored.Scores}
	}
	return sources, nil
}

// PuzzleFilter chooses among puzzles. The zero value takes all.
type PuzzleFilter struct {
	Theme     string
	MinRating int
	// Earlier holds, in order, the IDs that an earlier run found in the same games. They
	// are left out, and the games before that of the last are passed over.
	Earlier []string
}

// Mine looks for puzzles in games, and calls found after each game, in their order, with
// those that are new. Of the limits it uses only Nodes, so with one thread for each
// engine the result repeats.
func Mine(ctx context.Context, config Config, filter PuzzleFilter, sources iter.Seq[Source], found func([]Puzzle) error) error {
	config.Limits = (search.Limits{Nodes: config.Limits.Nodes})
	if config.Limits.Nodes == 0 {
		config.Limits.Nodes = DefaultPuzzleNodes
	}
	config.Options.MultiPV, config.Options.Handicap = 2, 0
	config.Options.Evaluation.Raw = true // the scale of minLead, and of the scores in self-play
	seen := map[string]bool{}
	for _, id := range filter.Earlier {
		seen[id] = true
	}
	resumed := len(filter.Earlier) == 0
	rest := func(yield func(Source) bool) {
		for source := range sources {
			resumed = resumed || reaches(source.Game, filter.Earlier[len(filter.Earlier)-1])
			if resumed && !yield(source) {
				return
			}
		}
	}
	err := inOrder(ctx, config, rest, func(ctx context.Context, c *control.Controller, source Source) ([]Puzzle, error) {
		if err := c.CheckEvaluation(source.Game); err != nil {
			return nil, err
		}
		m := miner{ctx, c, config.Limits.Nodes, filter, c.Settings().Search.Evaluation}
		return m.mineGame(source)
	}, func(_ Source, puzzles []Puzzle) error {
		return found(slices.DeleteFunc(puzzles, func(p Puzzle) bool {
			repeated := seen[p.ID]
			seen[p.ID] = true
			return repeated
		}))
	})
	if err = cmp.Or(err, ctx.Err()); err == nil && !resumed {
		return errors.New("the puzzles that the output already has are not from these games, so it cannot be resumed; name another file")
	}
	return err
}

// reaches reports whether a game passes through a puzzle's position.
func reaches(g *engine.Game, id string) bool {
	for g = g.Clone(); puzzleID(g) != id; {
		if !g.Undo() {
			return false
		}
	}
	return true
}

type miner struct {
	ctx        context.Context
	controller *control.Controller
	nodes      uint64
	filter     PuzzleFilter
	model      eval.Model
}

func (m *miner) mineGame(source Source) (puzzles []Puzzle, err error) {
	g, moves := source.Game.Clone(), source.Game.Moves()
	for range moves {
		g.Undo()
	}
	var last engine.MoveDescription
	// The later steps of a puzzle are not puzzles again.
	for ply, resume := 0, 0; ; ply++ {
		if ply >= resume && m.isCandidate(g, source.Scores, moves[ply:]) {
			if p, ok := m.puzzleAt(g, last); ok {
				puzzles, resume = append(puzzles, p), ply+len(p.Solution)
			}
		}
		if err := m.ctx.Err(); err != nil || ply == len(moves) {
			return puzzles, err
		}
		if last, err = g.Describe(moves[ply]); err != nil {
			err = g.Pass()
		} else {
			err = g.Make(moves[ply])
		}
		if err != nil {
			return nil, err
		}
	}
}

// isCandidate uses a game's scores, if it has any, to pass over the positions that were
// won already, and those that are not won by the mover's next turn. Such a game was
// played by a search, so its next moves are likely to be the solution, and to show the theme.
func (m *miner) isCandidate(g *engine.Game, scores []int16, next []engine.Move) bool {
	if scores == nil {
		return true
	}
	ply := g.Plies()
	if ply < 2 || ply >= len(scores) || m.expected(g, search.Score(scores[ply-2])) >= winning {
		return false
	}
	score := scores[ply]
	if ply+2 < len(scores) && scores[ply+2] >= minLead+max(score, 0) {
		score = scores[ply+2]
	}
	_, mates := search.Score(score).Mate()
	return m.expected(g, search.Score(score)) >= nearlyWinning && m.filter.admits(themesOf(g, next[:min(len(next), 3)], mates))
}

func (f PuzzleFilter) admits(themes []string) bool {
	return f.Theme == "" || slices.Contains(themes, f.Theme)
}

// puzzleAt tries short searches first, since nearly every position fails them.
func (m *miner) puzzleAt(played *engine.Game, last engine.MoveDescription) (p Puzzle, ok bool) {
	// A solver is not shown the game before the position, so its repetitions must not count.
	g, err := engine.NewGame(played.Rules(), played.FEN())
	if err != nil || len(g.LegalMoves()) < 2 {
		return p, false
	}
	m.controller.Clear()
	glance := m.controller.Search(m.ctx, g, search.Limits{Nodes: max(m.nodes/firstCheckRatio, 1)}, nil).Lines
	if len(glance) > 1 && m.expected(g, glance[1].Score) > nearlyWinning {
		return p, false
	}
	steps := maxSteps
	for _, nodes := range []uint64{m.nodes / checkRatio, m.nodes} {
		s := m.solve(g, nodes, steps)
		if len(s.line) == 0 && nodes < m.nodes && m.hasOneKey(g) {
			continue
		}
		if len(s.line) == 0 || len(s.line) == 1 && !s.mates && isRecapture(g, s.line[0], last) {
			return p, false
		}
		p = Puzzle{puzzleID(g), g.Rules(), g.FEN(), g.UCILine(s.line), rating(s.effort), themesOf(g, s.line, s.mates)}
		if p.Rating < m.filter.MinRating || !m.filter.admits(p.Themes) {
			return p, false
		}
		steps = (len(s.line) + 1) / 2 // a step must pass both searches
	}
	return p, true
}

// hasOneKey reports whether exactly one move mates soon. A short search prunes the sacrifices that start such mates.
func (m *miner) hasOneKey(g *engine.Game) bool {
	const moves = 3
	s, err := problem.Solve(m.ctx, g, problem.Options{Moves: moves, KeysOnly: true})
	return err == nil && len(s.Keys) == 1
}

func isRecapture(g *engine.Game, m engine.Move, last engine.MoveDescription) bool {
	d, _ := g.Describe(m) // it is legal
	return len(last.Captured)+len(last.Flipped) > 0 &&
		slices.ContainsFunc(slices.Concat(d.Captured, d.Flipped), func(p engine.PlacedPiece) bool { return p.Square == last.To })
}

type solution struct {
	line []engine.Move
	// effort is the sum of the nodes after which each step was known.
	effort uint64
	mates  bool
}

// solve follows the best line for as long as exactly one move wins.
func (m *miner) solve(g *engine.Game, nodes uint64, steps int) (s solution) {
	g = g.Clone()
	for ; steps > 0 && !g.Outcome().Over(); steps-- {
		pv, effort := m.onlyWinningLine(g, nodes)
		if len(pv.Moves) == 0 || g.Make(pv.Moves[0]) != nil {
			break
		}
		_, s.mates = pv.Score.Mate()
		s.line, s.effort = g.Moves(), s.effort+effort
		if len(pv.Moves) < 2 || g.Make(pv.Moves[1]) != nil {
			break
		}
	}
	return s
}

// onlyWinningLine returns the best line if no other move wins, and the nodes from which on its move was seen to win.
func (m *miner) onlyWinningLine(g *engine.Game, nodes uint64) (_ search.Line, effort uint64) {
	m.controller.Clear()
	choice := engine.NoMove
	r := m.controller.Search(m.ctx, g, search.Limits{Nodes: max(nodes, 1)}, func(r search.Result) {
		switch {
		case len(r.Lines[0].Moves) == 0:
		case m.expected(g, r.Lines[0].Score) < nearlyWinning:
			choice = engine.NoMove
		case r.Best() != choice:
			choice, effort = r.Best(), r.Nodes
		}
	})
	best := r.Lines[0]
	if m.expected(g, best.Score) < winning ||
		len(r.Lines) > 1 && (m.expected(g, r.Lines[1].Score) > notWinning || best.Score-r.Lines[1].Score < minLead) {
		return search.Line{}, 0
	}
	return best, effort
}

// rating gains 150 points each time that the effort doubles.
func rating(effort uint64) int {
	const lowest, lowestEffort, perDoubling = 600, 50, 150
	return lowest + int(perDoubling*math.Log2(max(float64(effort)/lowestEffort, 1)))
}

func puzzleID(g *engine.Game) string {
	rules, position := g.Rules(), strings.Fields(g.FEN())[:4]
	for _, o := range (engine.Variant{Name: rules.Variant}).Options() {
		if value := rules.Option(o.Name); value != "" && !o.OnlyStart {
			position = append(position, o.Name, value)
		}
	}
	digest := sha256.Sum256([]byte(strings.Join(position, " ")))
	return fmt.Sprintf("%s-%x", rules.Variant, digest[:6])
}

// expected turns a side's score in a position into its expected result in self-play, from 0 to 1.
func (m *miner) expected(g *engine.Game, score search.Score) float64 {
	win, loss := m.model.Chances(g)(float64(score))
	return (1 + win - loss) / 2
}
