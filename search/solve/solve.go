// Package solve proves positions of Rubik's Checkers Challenge won, drawn or
// lost.
//
// It asks of each side in turn, the attacker, whether it can force a win. Package prover
// looks for a defence that keeps near home, which is how a start is proved drawn.
//
// Two other methods take turns with it, and decide wins and endings. Depth-first proof-number
// search looks for the win. Meanwhile a strategy graph is grown, with one move for the defender
// in each position and every move for the attacker; a defence that turns out to lose is replaced. In the
// end either the root is won, or the graph is closed: no move leaves it, and no node in it is won. The
// defender can stay in a closed graph for ever, so a draw needs no argument about repetitions, and
// the draw rules can only help the defender. Every proof is verified again from the
// rules alone before anything is claimed.
//
// Where the halfmove clock may run out first, an exhaustive search to that depth decides.
package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"time"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/engine/rubiks"
	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/board/dtz"
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/internal/sys/memory"
	"github.com/cubist-engine/cubist/internal/sys/store"
	"github.com/cubist-engine/cubist/search/solve/internal/prover"
)

// Answer is whether one side can force a win.
type Answer uint8

// The answers.
const (
	Unknown Answer = iota
	Wins
	CannotWin
)

// Options says what the solver may use. Every field is optional.
type Options struct {
	Known Known
	// MemoryMB bounds the graph, the regions and their verifier. The default is half of what the machine has free.
	MemoryMB int
	// Checkpoint is a file to go on from if it exists, and to save the work in
	// every SaveEvery (by default ten minutes) and at the end.
	Checkpoint string
	SaveEvery  time.Duration
	// Progress is called after each round of work, from any goroutine but never two at a time.
	Progress func(Report)
	// Region, as AWAY,MEN,LOSS,DEFICIT and perhaps +AWAY,FAR,ATTACKERS, is the only one to try, and rules the other methods out.
	// By default ever wider ones are tried.
	Region string
	// Proof is a folder to keep the regions' sets in, for [Verify] and for play. Work goes on from it too.
	Proof string
	// EachPosition makes the verifier generate the moves of every position, which takes far longer. With forced jumps it always does.
	EachPosition bool
	// Sample, unless zero, is EachPosition for only so many parts of each slice, which Seed chooses. The whole slice is then verified as usual.
	Sample int
	Seed   uint64
	// MoveMemoryMB, unless zero, has each legal move judged first, by searches that give up at this much memory.
	MoveMemoryMB int
	// Threads work on a region, or on the moves. The default is one for each core.
	Threads int
}

// fillIn gives the options their defaults.
func (o *Options) fillIn() error {
	const unknownMachineMB = 2048
	if free := memory.Available(); free > 0 {
		o.MemoryMB = cmp.Or(o.MemoryMB, max(free/2>>20, 1))
	}
	o.MemoryMB = cmp.Or(o.MemoryMB, unknownMachineMB)
	o.SaveEvery = cmp.Or(o.SaveEvery, 10*time.Minute)
	o.Threads = cmp.Or(o.Threads, runtime.GOMAXPROCS(0))
	return memory.Check(o.MemoryMB << 20)
}

// Report is what has been proved so far.
type Report struct {
	// Answers is by [engine.Color].
	Answers [2]Answer
	// Move wins, if the side to move is proved to win, or else avoids losing, if that is proved possible.
	Move engine.Move
	// Moves has what is proved after each legal move.
	Moves []MoveAnswers
	// Explored counts the positions in all graphs so far, and Open those of the
	// latest that were still to be looked at.
	Explored, Open int
	// Stopped says why the work ended without a result.
	Stopped string
	// Regions is nil until one has been tried.
	Regions *Regions
}

// Result returns the result with best play, or [engine.Unfinished] if it is not proved.
func (r Report) Result() engine.Result { return resultOf(r.Answers) }

func resultOf(answers [2]Answer) engine.Result {
	switch {
	case answers[engine.White] == Wins:
		return engine.WhiteWins
	case answers[engine.Black] == Wins:
		return engine.BlackWins
	case answers == [2]Answer{CannotWin, CannotWin}:
		return engine.Draw
	}
	return engine.Unfinished
}

// solver is one call of Solve.
type solver struct {
	Options
	board  *rubiks.Board
	report Report
	// questionsDone counts the questions that are finished, and earlierNodes the positions that they took.
	questionsDone, earlierNodes int
	graph                       *graph
	saved                       time.Time
	// graphMB is the part of the memory that the graph may take for now.
	graphMB int
	// obstacle says why the first region that could not be tried was not.
	obstacle string

	// clockSearch works on the graph's question too, while clockBudget, in positions, lasts.
	clockSearch *clockSearch
	clockBudget int
	// winIsTooSlow is set when the graph's fastest win does not beat the 100-ply rule.
	winIsTooSlow bool
}

// Solve works on a game's current position, without regard to those before it,
// until it is proved, the memory is used up, or ctx ends. Running out of either
// is not an error: the report says what is proved, and why no more is.
func Solve(ctx context.Context, g *engine.Game, options Options) (Report, error) {
	snapshot, _ := g.Snapshot(1)
	board, ok := snapshot.(*rubiks.Board)
	if !ok {
		return Report{}, fmt.Errorf("only %s can be solved, and the variant is %s", engine.Rubiks, g.Rules().Variant)
	}
	if err := options.fillIn(); err != nil {
		return Report{}, err
	}
	regions := prover.Widening()
	if options.Region != "" {
		only, err := prover.Parse(options.Region)
		regions = []prover.Region{only}
		if err != nil {
			return Report{}, err
		}
	}
	sv := &solver{Options: options, board: board, report: recorded(g, options), saved: time.Now(), graphMB: options.MemoryMB}
	sv.graph = sv.newGraph()
	if sv.Checkpoint != "" {
		unlock, err := store.Lock(sv.Checkpoint)
		if err != nil {
			return Report{}, err
		}
		defer unlock()
		if err := sv.load(); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return Report{}, err
		}
	}
	err := sv.save() // so that a path that cannot be written is found now
	if err == nil && sv.Region == "" {
		err = sv.judgeMoves(ctx)
	}
	if err == nil {
		err = sv.solveRegions(ctx, regions)
	}
	if ctx.Err() != nil && errors.Is(err, ctx.Err()) {
		err = nil
	}
	if sv.Region != "" && sv.goesOn() {
		sv.report.Stopped = cmp.Or(interruption(ctx), sv.obstacle, fmt.Sprintf("region %s does not hold for both sides", sv.Region))
	}
	for err == nil && sv.goesOn() {
		err = sv.work(ctx)
	}
	sv.report.completeMoves(g)
	return sv.report, cmp.Or(err, sv.save())
}

func (sv *solver) goesOn() bool {
	return sv.report.Result() == engine.Unfinished && sv.report.Stopped == ""
}

// interruption says why a context has ended, if it has.
func interruption(ctx context.Context) string {
	switch {
	case errors.Is(ctx.Err(), context.Canceled):
		return "it was interrupted"
	case ctx.Err() != nil:
		return "the time ran out"
	}
	return ""
}

func (sv *solver) progress() {
	if sv.Progress != nil {
		sv.Progress(sv.report)
	}
}

// newGraph starts on the next question. The side to move is the first attacker.
func (sv *solver) newGraph() *graph {
	root := sv.board.State()
	attacker := root.Side ^ uint8(sv.questionsDone&1)
	return newGraph(sv.board.Grid(), sv.Known, root, attacker, sv.dfpnBytes())
}

func (sv *solver) dfpnBytes() int { return min(sv.MemoryMB<<20/8, 256<<20) }

func (sv *solver) graphBytes() int { return sv.dfpnBytes() + bytesPerNode*sv.graph.nodes.length }

// freeNodes returns how many more nodes fit in memory.
func (sv *solver) freeNodes() int {
	return (sv.graphMB<<20-sv.dfpnBytes())/bytesPerNode - sv.graph.nodes.length
}

// work does one round on the current question.
func (sv *solver) work(ctx context.Context) (err error) {
	g, clock := sv.graph, int(sv.board.Facts().HalfmoveClock)
	if value, known := g.ending(sv.board.State()); known || clock >= game.HalfmoveLimit {
		sv.answerFromTables(value.At(clock))
		return nil
	}
	answered := func() bool { return sv.report.Answers[g.attacker] != Unknown }
	if sv.clockSearch == nil {
		sv.clockSearch = newClockSearch(g, clock)
	}
	freeNodes := sv.freeNodes()
	if !answered() && !sv.winIsTooSlow {
		err = sv.growGraph(ctx, clock)
	}
	if err == nil && !answered() {
		err = sv.searchWithinClock(ctx)
	}
	if err != nil {
		return fmt.Errorf("the proof does not hold, so nothing is claimed: %w", err)
	}
	sv.report.Explored = sv.earlierNodes + g.nodes.length
	switch {
	case answered():
		sv.nextQuestion()
	case ctx.Err() != nil:
		sv.report.Stopped = interruption(ctx)
	case freeNodes <= 0 || sv.winIsTooSlow && sv.clockSearch.full:
		sv.report.Stopped = fmt.Sprintf("the graph filled its %d MB", sv.MemoryMB)
		if sv.obstacle != "" {
			sv.report.Stopped += ", and " + sv.obstacle
		}
	}
	sv.progress()
	if time.Since(sv.saved) >= sv.SaveEvery {
		return sv.save()
	}
	return nil
}

// growGraph does one round on the root, leaving the clock aside, and records what that proves.
func (sv *solver) growGraph(ctx context.Context, clock int) error {
	g, root := sv.graph, sv.graph.nodes.at(0)
	finished, cost := g.round(ctx, 0, sv.freeNodes())
	sv.report.Open = g.open
	inTime := func() bool { return clock+root.plies() <= game.HalfmoveLimit }
	if root.isWon() && !inTime() {
		finished = !g.shorten(ctx, sv.freeNodes()) && ctx.Err() == nil || inTime()
		cost += nodeCost * g.nodes.length
	}
	// The further the clock has run, the likelier it is to decide the result. But the
	// graph keeps at least half of the time, since it finds most wins far sooner.
	sv.clockBudget += cost * clock / game.HalfmoveLimit
	if !finished {
		return nil
	}
	if err := g.verify(0); err != nil {
		return err
	}
	switch {
	case !root.isWon():
		sv.conclude(CannotWin, g.chosenSuccessor(root))
	case inTime():
		sv.conclude(Wins, g.chosenSuccessor(root))
	default:
		// Even a win that comes too late keeps the attacker from losing.
		sv.winIsTooSlow, sv.report.Answers[g.attacker^1] = true, CannotWin
		if root.side() == g.attacker {
			sv.report.Move = sv.moveTo(g.chosenSuccessor(root))
		}
	}
	return nil
}

// searchWithinClock gives the clockSearch its share of the time, which is all of it once nothing else can help.
func (sv *solver) searchWithinClock(ctx context.Context) error {
	c := sv.clockSearch
	if sv.winIsTooSlow {
		const betweenReports = 1 << 16
		sv.clockBudget = betweenReports
	}
	for sv.clockBudget > 0 && c.answer == Unknown && !c.full && sv.freeNodes() > 0 && ctx.Err() == nil {
		cost, err := c.step(ctx, sv.freeNodes())
		if err != nil {
			return err
		}
		sv.clockBudget -= cost
	}
	if c.answer != Unknown {
		sv.conclude(c.answer, c.choice)
	}
	return nil
}

func (sv *solver) answerFromTables(value dtz.Value) {
	mover := sv.board.State().Side
	sv.report.Answers = [2]Answer{CannotWin, CannotWin}
	switch {
	case value.IsWin():
		sv.report.Answers[mover] = Wins
	case value.IsLoss():
		sv.report.Answers[mover^1] = Wins
		return
	}
	best, clock := dtz.Draw, int(sv.board.Facts().HalfmoveClock)
	for _, ranked := range new(game.List).Legal(sv.board) {
		zeroes := sv.board.Make(ranked.Move()).HalfmoveClock == 0
		after, known := sv.graph.ending(sv.board.State())
		sv.board.Unmake()
		if v := after.Before(zeroes).At(clock); known && (sv.report.Move == engine.NoMove || v.Rank() > best.Rank()) {
			sv.report.Move, best = ranked.Move(), v
		}
	}
}

// conclude records the answer for the attacker. If it favours the side to move, choice is the successor to move to.
func (sv *solver) conclude(answer Answer, choice key) {
	attacker := sv.graph.attacker
	sv.report.Answers[attacker] = answer
	if answer == Wins {
		sv.report.Answers[attacker^1] = CannotWin
	}
	if (attacker == sv.board.State().Side) == (answer == Wins) {
		sv.report.Move = sv.moveTo(choice)
	}
}

func (sv *solver) nextQuestion() {
	sv.questionsDone, sv.earlierNodes = sv.questionsDone+1, sv.report.Explored
	sv.graph = sv.newGraph()
	sv.clockSearch = nil
	sv.clockBudget = 0
	sv.winIsTooSlow = false
}

// moveTo returns the root's move that leads to a state.
func (sv *solver) moveTo(want key) engine.Move {
	if moves := prover.MovesTo(sv.board, func(after checkers.State) bool { return keyOf(after) == want }); len(moves) > 0 {
		return moves[0]
	}
	return engine.NoMove
}
