package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/sys/store"
	"github.com/cubist-engine/cubist/search/solve/internal/prover"
)

// RegionProgress is the work in hand on a region.
type RegionProgress struct {
	// Region is empty while no region is being worked on.
	Region string
	// Stage is "proving", "supplementing", "reading" or "verifying", and Slice the counts of pieces, such as 8v7.
	Stage, Slice string
	// Done is an estimate of the share of the stage that is finished.
	Done float64
}

// reporter returns a function that puts the progress of a region into a report, and passes that on.
func (o *Options) reporter(report *Report, r prover.Region) func(prover.Progress) {
	return func(p prover.Progress) {
		report.Regions.Working = RegionProgress{r.String(), p.Stage, fmt.Sprintf("%dv%d", p.Defenders, p.Attackers), p.Done}
		if o.Progress != nil {
			o.Progress(*report)
		}
	}
}

// regionSolver is the part of a solver that shows sides to be safe inside regions.
type regionSolver struct {
	*solver
	grid  *checkers.Grid
	proof *prover.Proof
	// safe is by side.
	safe  [2]bool
	tried []prover.Claim
}

const (
	// The other methods get a first turn, and then a share of the time that each region has taken.
	firstTurn, turnDivisor = 200 * time.Millisecond, 10
	// They get this part of the memory until the regions are done.
	memoryDivisor = 4
)

// solveRegions tries one region after another, and lets the other methods work in between.
func (sv *solver) solveRegions(ctx context.Context, regions []prover.Region) error {
	rs := &regionSolver{solver: sv, grid: sv.board.Grid()}
	rs.proof = &prover.Proof{Board: rs.grid.Size(), ForcedJumps: rs.grid.ForcedJumps, FEN: sv.board.FEN()}
	if sv.Proof != "" {
		unlock, err := rs.openFolder()
		if err != nil {
			return err
		}
		defer unlock()
	}
	for _, proved := range rs.proof.Proved {
		if err := rs.try(ctx, proved.Claim); err != nil {
			return err
		}
	}
	turn := firstTurn
	for _, r := range regions {
		if err := rs.takeTurn(ctx, turn); err != nil {
			return err
		}
		started := time.Now()
		for _, claim := range rs.claims(r) {
			if err := rs.try(ctx, claim); err != nil {
				return err
			}
		}
		turn = time.Since(started) / turnDivisor
	}
	return nil
}

func (rs *regionSolver) openFolder() (unlock func(), err error) {
	if err := os.MkdirAll(rs.Proof, 0o777); err != nil {
		return nil, err
	}
	path := prover.ProofPath(rs.Proof, rs.grid)
	if unlock, err = store.Lock(path); err != nil {
		return nil, err
	}
	switch earlier, _, loadErr := prover.LoadProof(path); {
	case errors.Is(loadErr, fs.ErrNotExist):
		err = rs.saveProof()
	case loadErr != nil:
		err = loadErr
	case !samePosition(earlier.FEN, rs.proof.FEN):
		err = fmt.Errorf("%s is the proof of another position, %s; name another folder", path, earlier.FEN)
	default:
		rs.proof = earlier
	}
	if err != nil {
		unlock()
	}
	return unlock, err
}

func (rs *regionSolver) saveProof() error {
	if rs.Proof == "" {
		return nil
	}
	return rs.proof.Save(prover.ProofPath(rs.Proof, rs.grid))
}

func (rs *regionSolver) takeTurn(ctx context.Context, turn time.Duration) (err error) {
	rs.graphMB = rs.MemoryMB / memoryDivisor
	for start := time.Now(); rs.Region == "" && err == nil && rs.goesOn() && time.Since(start) < turn; {
		err = rs.work(ctx)
	}
	rs.graphMB, rs.report.Stopped = rs.MemoryMB, ""
	return err
}

// claims returns White's, and Black's unless White's sets serve it too.
func (rs *regionSolver) claims(r prover.Region) []prover.Claim {
	root := rs.board.State()
	var pieces [2]int
	pieces[root.Side], pieces[root.Side^1] = root.Own.Count(), root.Foe.Count()
	claims := []prover.Claim{{Defender: 0, Defenders: pieces[0], Attackers: pieces[1], Region: r}}
	if _, shared := startsOf(rs.grid, root, claims[0])[1]; shared {
		return claims
	}
	return append(claims, prover.Claim{Defender: 1, Defenders: pieces[1], Attackers: pieces[0], Region: r})
}

// isWanted reports whether a side's safety is still to be shown. A folder is to have sets even for what is known otherwise.
func (rs *regionSolver) isWanted(side uint8) bool {
	answer := rs.report.Answers[side^1]
	return !rs.safe[side] && (answer == Unknown || answer == CannotWin && rs.Proof != "")
}

// try proves and verifies a claim, or goes on from where the folder has got to with it.
func (rs *regionSolver) try(ctx context.Context, claim prover.Claim) error {
	var roots []checkers.State
	for side, start := range startsOf(rs.grid, rs.board.State(), claim) {
		if rs.isWanted(side) {
			roots = append(roots, start)
		}
	}
	at := slices.IndexFunc(rs.proof.Proved, func(p prover.Proved) bool { return p.Claim == claim })
	// A region that is asked for is tried again, since its supplement may now have more memory.
	failed := rs.Region == "" && slices.Contains(rs.proof.Failed, claim)
	if len(roots) == 0 || ctx.Err() != nil || failed || slices.Contains(rs.tried, claim) {
		return nil
	}
	rs.tried = append(rs.tried, claim)
	if rs.report.Regions == nil {
		rs.report.Regions = &Regions{}
	}
	defer func() { rs.report.Regions.Working = RegionProgress{} }()
	sets, err := rs.newSets(claim, at)
	if sets == nil {
		return err
	}
	defer sets.Free()
	if held, err := rs.prove(ctx, sets, roots); err != nil {
		return err
	} else if !held && at < 0 {
		return rs.giveUp(sets)
	}
	summaries, err := sets.Check(ctx, rs.Proof, rs.reporter(&rs.report, claim.Region))
	if err != nil {
		return err
	}
	if at < 0 {
		at = len(rs.proof.Proved)
		rs.proof.Proved = append(rs.proof.Proved, prover.Proved{Claim: claim, Slices: summaries})
	}
	v := verification{Options: &rs.Options, report: &rs.report, board: rs.board, passed: rs.saveProof, otherBytes: rs.graphBytes()}
	safe, err := v.run(ctx, sets, summaries, &rs.proof.Proved[at])
	rs.safe = [2]bool{rs.safe[0] || safe[0], rs.safe[1] || safe[1]}
	return err
}

// newSets returns nil if the claim cannot be tried. at is the claim's place among those that the folder has proved, or -1.
func (rs *regionSolver) newSets(claim prover.Claim, at int) (sets *prover.Sets, err error) {
	if at >= 0 {
		if sets, err = rs.proof.Proved[at].NewSets(prover.ProofPath(rs.Proof, rs.grid), rs.grid); err != nil {
			return nil, err
		}
	} else if sets, err = prover.NewSets(rs.grid, claim); err != nil {
		rs.obstacle = cmp.Or(rs.obstacle, err.Error())
		return nil, nil //nolint:nilerr // the other methods may still succeed
	}
	if neededMB := (sets.Bytes(rs.Proof != "")+rs.graphBytes())>>20 + 1; neededMB > rs.MemoryMB {
		rs.obstacle = cmp.Or(rs.obstacle, fmt.Sprintf("region %v needs %d MB", claim.Region, neededMB))
		return nil, nil
	}
	return sets, nil
}

// prove works out the slices and their supplement, and reports whether those hold any of the roots.
func (rs *regionSolver) prove(ctx context.Context, sets *prover.Sets, roots []checkers.State) (held bool, err error) {
	work := prover.Work{Threads: rs.Threads, Dir: rs.Proof, SaveEvery: rs.SaveEvery, Progress: rs.reporter(&rs.report, sets.Region)}
	if err := sets.Prove(ctx, work); err != nil {
		return false, err
	}
	// Each of the defender's first moves is tried, so that it gets a verdict.
	var starts []checkers.State
	for _, root := range roots {
		if root.Side != sets.Defender {
			starts = slices.Insert(starts, 0, root)
			continue
		}
		for _, turn := range rs.grid.Legal(root, new(checkers.Turns)) {
			if next := root.After(turn); next.Own != 0 {
				starts = append(starts, next)
			}
		}
	}
	// The heap that this leaves behind shares what is spare with the verifier, and with the program itself.
	spare := rs.MemoryMB<<20 - rs.graphBytes() - sets.Allocated()
	err = supplement(ctx, rs.grid, sets, starts, spare/3, func(done float64) {
		work.Progress(prover.Progress{Stage: "supplementing", Defenders: sets.Defenders, Attackers: sets.Attackers, Done: done})
	})
	return slices.ContainsFunc(roots, sets.Holds), err
}

// giveUp records that some sets are of no use, and deletes their files.
func (rs *regionSolver) giveUp(sets *prover.Sets) error {
	rs.report.Regions.Results = append(rs.report.Regions.Results, RegionResult{Region: sets.Region.String(), Defender: engine.Color(sets.Defender)})
	rs.proof.Failed = append(rs.proof.Failed, sets.Claim)
	if rs.Proof == "" {
		return nil
	}
	return errors.Join(rs.saveProof(), sets.Remove(rs.Proof))
}
