package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/engine/rubiks"
	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/sys/parallel"
	"github.com/cubist-engine/cubist/internal/sys/store"
	"github.com/cubist-engine/cubist/search/solve/internal/prover"
	"github.com/cubist-engine/cubist/search/solve/internal/verifier"
)

// Regions is the work on regions so far.
type Regions struct {
	Results []RegionResult
	Working RegionProgress
	// SafeMoves are proved not to lose for the side to move, and NonWinningMoves not to win. One in both draws.
	SafeMoves, NonWinningMoves []engine.Move
	// Sampled counts the positions in the samples that [Options.Sample] asks for.
	Sampled int
}

// RegionResult is what came of one region.
type RegionResult struct {
	// Region is as in [Options.Region].
	Region   string
	Defender engine.Color
	// Safe lists the sides that it proves cannot lose, and Slices its verified sets. Both are empty if it failed.
	Safe   []engine.Color
	Slices []Slice
	// Supplement is the positions that are held outside the slices, if there are any. Its SHA256 is that of their FENs, sorted, one a line.
	Supplement Slice
}

// Slice is the positions of a region that have certain counts of pieces.
type Slice struct {
	Name            string
	Held, Positions int
	// SHA256 is that of its file, if it has one.
	SHA256 string
}

// Verified is a proof that has been checked.
type Verified struct {
	Game *engine.Game
	Report
}

// Verify checks the proofs that [Options.Proof] has left in a folder, from the rules alone.
// Of the options it uses EachPosition, Sample, Seed, MemoryMB, Threads and Progress.
func Verify(ctx context.Context, dir string, options Options) (all []Verified, err error) {
	paths, err := prover.ProofPaths(dir)
	if err != nil {
		return nil, err
	}
	if err := options.fillIn(); err != nil {
		return nil, err
	}
	for _, path := range paths {
		verified, err := verifyProof(ctx, path, &options)
		if err != nil {
			return all, err
		}
		if len(verified.Regions.Results) > 0 {
			all = append(all, verified)
		}
	}
	if len(all) == 0 {
		return nil, fmt.Errorf("%s holds no finished proof; cubist solve --proof makes one", dir)
	}
	return all, nil
}

func verifyProof(ctx context.Context, path string, options *Options) (verified Verified, err error) {
	proof, grid, err := prover.LoadProof(path)
	if err != nil {
		return verified, err
	}
	if verified.Game, err = engine.NewGame(engine.Rules{Variant: engine.Rubiks, ForcedJumps: proof.ForcedJumps}, proof.FEN); err != nil {
		return verified, fmt.Errorf("%s: %w", path, err)
	}
	board, _ := verified.Game.Snapshot(1)
	verified.Regions = &Regions{}
	v := verification{Options: options, report: &verified.Report, board: board.(*rubiks.Board), passed: func() error { return nil }}
	if *v.board.Grid() != grid {
		return verified, fmt.Errorf("%s: its position is not on %v", path, &grid)
	}
	for _, proved := range proof.Proved {
		sets, err := proved.OpenSets(path, &grid)
		if err != nil {
			return verified, err
		}
		summaries, err := sets.Check(ctx, filepath.Dir(path), options.reporter(&verified.Report, proved.Region))
		proved.Verified = 0 // Whatever the record says, every slice is verified anew.
		if err == nil {
			_, err = v.run(ctx, sets, summaries, &proved)
		}
		if err != nil {
			return verified, err
		}
	}
	verified.Regions.Working = RegionProgress{}
	return verified, nil
}

// startsOf returns, by side, the position that a claim's sets must hold for that side to be safe.
// They serve the other side too, with the colours exchanged, if both sides have the same start.
func startsOf(grid *checkers.Grid, root checkers.State, claim prover.Claim) map[uint8]checkers.State {
	starts := map[uint8]checkers.State{claim.Defender: root}
	if exchanged, ok := grid.ExchangeColours(root); ok && claim.Defenders == claim.Attackers {
		starts[claim.Defender^1] = exchanged
	}
	return starts
}

// samePosition leaves the counters aside, which a region's proof does not depend on.
func samePosition(a, b string) bool {
	position := func(fen string) []string { fields := strings.Fields(fen); return fields[:min(len(fields), 2)] }
	return slices.Equal(position(a), position(b))
}

// verification puts into a report what some sets are verified to prove.
type verification struct {
	*Options
	report *Report
	board  *rubiks.Board
	// passed is called whenever the record of the sets has changed.
	passed func() error
	// otherBytes is the memory that the search for a win has.
	otherBytes int
}

// run verifies the slices that have not been yet, and returns which sides they prove safe.
func (v *verification) run(ctx context.Context, sets *prover.Sets, summaries []prover.Summary, proved *prover.Proved) (safe [2]bool, err error) {
	if len(summaries) != len(proved.Slices) || proved.Verified < 0 || proved.Verified > len(summaries) {
		return safe, fmt.Errorf("the proof does not hold: its record of region %v is damaged", proved.Region)
	}
	// The heap grows to twice what is in use before it is collected.
	cacheBytes := (v.MemoryMB<<20 - v.otherBytes - sets.Allocated()) / 2
	check := verifier.Sets{Grid: v.board.Grid(), Defender: proved.Defender, Contains: sets.Contains, CacheBytes: cacheBytes}
	result := RegionResult{Region: proved.Region.String(), Defender: engine.Color(proved.Defender)}
	for i, summary := range summaries {
		if summary != proved.Slices[i] {
			return safe, fmt.Errorf("the proof does not hold: %s is not the set that was proved", summary.Name)
		}
		result.Slices = append(result.Slices, Slice(summary))
	}
	// The record is given no supplement before that has passed.
	listed, err := check.Check(ctx, verifier.List(sets.Supplement()), v.Threads, func(int64) {})
	if err != nil {
		return safe, explain(err, "the supplement", check.Grid)
	}
	proved.Supplement = sets.SupplementFENs()
	if listed > 0 {
		result.Supplement = Slice{"supplement", listed, listed, store.DigestOf(proved.SupplementText())}
	}
	if err := v.checkSlices(ctx, &check, sets, proved); err != nil {
		return safe, err
	}
	starts := startsOf(check.Grid, v.board.State(), proved.Claim)
	for side := range uint8(2) {
		start, served := starts[side]
		if !served {
			continue
		}
		v.noteMoves(sets, &check, side)
		if check.Hold(start) {
			safe[side] = true
			v.report.Answers[side^1] = CannotWin
			result.Safe = append(result.Safe, engine.Color(side))
		}
	}
	if len(result.Safe) == 0 {
		return safe, fmt.Errorf("the proof does not hold: %s is not inside the sets of region %v", v.board.FEN(), proved.Region)
	}
	v.report.Regions.Results = append(v.report.Regions.Results, result)
	return safe, nil
}

func (v *verification) checkSlices(ctx context.Context, check *verifier.Sets, sets *prover.Sets, proved *prover.Proved) error {
	var counter parallel.Counter
	for _, summary := range proved.Slices[proved.Verified:] {
		counter.Total += int64(summary.Held)
	}
	for all := sets.Slices(); proved.Verified < len(all); proved.Verified++ {
		if err := v.passed(); err != nil {
			return err
		}
		slice := all[proved.Verified]
		summary := proved.Slices[proved.Verified]
		progress := v.reporter(v.report, proved.Region)
		counter.Progress = func(done, total int64) {
			progress(prover.Progress{Stage: "verifying", Defenders: slice.Defenders(), Attackers: slice.Attackers(), Done: float64(done) / float64(max(total, 1))})
		}
		checked, err := v.checkSlice(ctx, check, slice, counter.Advance)
		if err != nil {
			return explain(err, summary.Name, check.Grid)
		} else if checked != summary.Held {
			return fmt.Errorf("the proof does not hold: %s has %d bits set, and %d positions", summary.Name, summary.Held, checked)
		}
	}
	return v.passed()
}

// explain adds to the verifier's error where the flaw is, if it is one.
func explain(err error, name string, grid *checkers.Grid) error {
	if flaw, isFlaw := errors.AsType[verifier.Unanswered](err); isFlaw {
		return fmt.Errorf("the proof does not hold: %s leads to %s, where %w", name, grid.FEN(flaw.State), err)
	}
	return err
}

func (v *verification) checkSlice(ctx context.Context, check *verifier.Sets, slice prover.Slice, progress func(int64)) (int, error) {
	if v.EachPosition && v.Sample == 0 || check.Grid.ForcedJumps {
		return check.Check(ctx, slice, v.Threads, progress)
	}
	if v.Sample > 0 {
		sampled, err := check.Check(ctx, verifier.NewSample(slice, v.Sample, v.Seed), v.Threads, func(int64) {})
		if err != nil {
			return 0, err
		}
		v.report.Regions.Sampled += sampled
	}
	return check.CheckRows(ctx, slice, v.Threads, progress)
}

// noteMoves adds to the report the moves after which the sets protect a side.
func (v *verification) noteMoves(sets *prover.Sets, check *verifier.Sets, side uint8) {
	isMover, noted := side == v.board.State().Side, &v.report.Regions.NonWinningMoves
	if isMover {
		noted = &v.report.Regions.SafeMoves
	}
	for _, m := range prover.MovesTo(v.board, func(after checkers.State) bool { return sets.Protects(side, after, check.Hold) }) {
		if !slices.Contains(*noted, m) {
			*noted = append(*noted, m)
		}
		if isMover {
			v.report.Move = cmp.Or(v.report.Move, m)
		}
	}
}
