package review

import (
	"context"
	"slices"
	"time"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/search"
	"github.com/cubist-engine/cubist/search/problem"
)

// Verdict is what solving says of a problem.
type Verdict string

// The verdicts.
const (
	Sound      Verdict = "sound"  // one key, which takes the stated number of moves
	Cooked     Verdict = "cooked" // several keys
	Short      Verdict = "short"  // a key mates in fewer moves than stated
	NoSolution Verdict = "no solution"
	Unfinished Verdict = "unfinished" // the solver was stopped
)

// Problem is the JSON form of a solved problem. Its Lines hold exactly the keys.
type Problem struct {
	Analysis
	// Mate is the stipulation's number of moves.
	Mate    int      `json:"mate"`
	Verdict Verdict  `json:"verdict"`
	Keys    []Attack `json:"keys"`
	Tries   []Try    `json:"tries"`
}

// Attack is the JSON form of a [problem.Attack].
type Attack struct {
	engine.MoveText
	MateIn   int      `json:"mate_in"`
	Zugzwang bool     `json:"zugzwang,omitempty"`
	Threats  []Attack `json:"threats,omitempty"`
	Replies  []Reply  `json:"replies,omitempty"`
	Omitted  bool     `json:"omitted,omitempty"`
}

// Reply is the JSON form of a [problem.Reply].
type Reply struct {
	engine.MoveText
	Defends       bool     `json:"defends"`
	Dual          bool     `json:"dual,omitempty"`
	Continuations []Attack `json:"continuations"`
}

// Try is the JSON form of a [problem.Try].
type Try struct {
	engine.MoveText
	Refutation engine.MoveText `json:"refutation"`
}

// SolveProblem solves a game's position, within a limit of time unless that is zero. If the time runs out or ctx ends,
// the problem is unfinished, and there is no error. A negative number of moves is of a mate that the side to move cannot escape.
func SolveProblem(ctx context.Context, g *engine.Game, options problem.Options, limit time.Duration) (Problem, error) {
	if limit > 0 {
		var cancel func()
		ctx, cancel = context.WithTimeout(ctx, limit)
		defer cancel()
	}
	if options.Moves < 0 {
		return solveDefence(ctx, g, -options.Moves)
	}
	solution, err := problem.Solve(ctx, g, options)
	if solution == nil {
		return Problem{}, err
	}
	p := newProblem(g, options.Moves, solution, err == nil)
	if len(options.FirstMoves) > 0 {
		p.NoMate = 0 // Another move may mate.
	}
	return p, nil
}

// newProblem describes the solution of a mate in some moves, which may be unfinished.
func newProblem(g *engine.Game, moves int, s *problem.Solution, finished bool) Problem {
	p := Problem{
		Analysis: NewAnalysis(g, search.Result{Depth: 2*moves - 1, SelDepth: 2*moves - 1, Nodes: s.Nodes, Elapsed: s.Elapsed}),
		Mate:     moves, Verdict: Sound, Keys: []Attack{}, Tries: []Try{},
	}
	g = g.Clone()
	for _, key := range s.Keys {
		mate := key.MateIn * (1 - 2*int(g.Turn()))
		p.Lines = append(p.Lines, newLine(g, Score{Mate: &mate}, key.MainLine, 2*key.MateIn-1))
		p.Keys = append(p.Keys, newAttacks(g, &key.Attack)...)
		p.BestMove = p.Keys[0].UCI
	}
	for _, try := range s.Tries {
		line := g.LineText([]engine.Move{try.Move, try.Refutation})
		p.Tries = append(p.Tries, Try{line.Move(0), line.Move(1)})
	}
	switch {
	case !finished:
		p.Verdict = Unfinished
	case len(p.Keys) == 0:
		p.Verdict, p.NoMate = NoSolution, moves
	case p.Keys[0].MateIn < moves:
		p.Verdict = Short
	case len(p.Keys) > 1:
		p.Verdict = Cooked
	}
	return p
}

// solveDefence proves that the side to move is mated within some moves, whatever it plays. The problem's Mate is
// negative, it has no keys, and its Lines hold the longest defences. If ctx ends first, it is unfinished.
func solveDefence(ctx context.Context, g *engine.Game, moves int) (Problem, error) {
	p := Problem{Analysis: NewAnalysis(g, search.Result{Depth: 2 * moves, SelDepth: 2 * moves}), Mate: -moves, Verdict: NoSolution, Keys: []Attack{}, Tries: []Try{}}
	var defences []Line
	started, longest := time.Now(), 0
	for _, m := range g.LegalMoves() {
		next := g.Clone()
		if err := next.Make(m); err != nil || next.Outcome().Over() {
			return p, err
		}
		s, err := problem.Solve(ctx, next, problem.Options{Moves: moves, KeysOnly: true})
		if s == nil {
			return p, err
		}
		p.Nodes, p.TimeMS = p.Nodes+s.Nodes, time.Since(started).Milliseconds()
		if ctx.Err() != nil {
			p.Verdict = Unfinished
		}
		if p.Verdict == Unfinished || len(s.Keys) == 0 {
			return p, nil
		}
		fastest := s.Keys[0]
		if fastest.MateIn > longest {
			longest, defences = fastest.MateIn, nil
		}
		if line := append([]engine.Move{m}, fastest.MainLine...); fastest.MateIn == longest {
			defences = append(defences, newLine(g, Score{Mate: new(longest * (2*int(g.Turn()) - 1))}, line, 2*longest))
		}
	}
	if defences == nil {
		return p, nil
	}
	p.Lines = defences
	p.BestMove = defences[0].UCI[0]
	p.Verdict = Sound
	if longest < moves {
		p.Verdict = Short
	}
	return p, nil
}

// HasKeys reports whether the keys are exactly some moves of the problem's game.
func (p Problem) HasKeys(g *engine.Game, moves []engine.Move) bool {
	var got, want []string
	for _, key := range p.Keys {
		got = append(got, key.UCI)
	}
	for _, m := range moves {
		want = append(want, g.UCI(m))
	}
	slices.Sort(got)
	slices.Sort(want)
	return p.Verdict != Unfinished && slices.Equal(got, slices.Compact(want))
}

// after calls visit in the position after a move, which may be a pass.
func after(g *engine.Game, m engine.Move, visit func()) {
	if m == engine.NoMove && g.Pass() == nil || g.Make(m) == nil {
		visit()
		g.Undo()
	}
}

func newAttacks(g *engine.Game, attacks ...*problem.Attack) (texts []Attack) {
	for _, a := range attacks {
		text := Attack{MoveText: g.MoveText(a.Move), MateIn: a.MateIn, Omitted: a.Omitted, Zugzwang: a.Replies != nil && a.Threats == nil && !a.Forcing}
		after(g, a.Move, func() {
			after(g, engine.NoMove, func() { text.Threats = newAttacks(g, a.Threats...) })
			for _, r := range a.Replies {
				reply := Reply{MoveText: g.MoveText(r.Move), Defends: r.Defends, Dual: len(r.Continuations) > 1}
				after(g, r.Move, func() { reply.Continuations = newAttacks(g, r.Continuations...) })
				text.Replies = append(text.Replies, reply)
			}
		})
		texts = append(texts, text)
	}
	return texts
}
