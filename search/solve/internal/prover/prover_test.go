package prover

import (
	"context"
	"errors"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/search/solve/internal/verifier"
)

func plain(away, men, loss, deficit int) Region {
	return Region{Away: away, Men: men, Loss: loss, Deficit: deficit}
}

// prove works the sets out to the end, whatever they hold.
func prove(t *testing.T, grid checkers.Grid, claim Claim, work Work, settings ...func(*Sets)) *Sets {
	t.Helper()
	sets, err := NewSets(&grid, claim)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(sets.Free)
	for _, set := range settings {
		set(sets)
	}
	if err := sets.Prove(t.Context(), work); err != nil {
		t.Fatal(err)
	}
	return sets
}

func heldStates(sets *Sets) map[checkers.State]bool {
	held := map[checkers.State]bool{}
	for _, slice := range sets.Slices() {
		for part := range slice.Parts() {
			slice.EachIn(part, func(g *verifier.Group) bool {
				for face := range g.Faces {
					if g.Held>>face&1 != 0 {
						held[g.With(face)] = true
					}
				}
				return true
			})
		}
	}
	return held
}

// eachInRegion spells the region's definition out.
func eachInRegion(grid *checkers.Grid, claim Claim, visit func(checkers.State)) {
	homeRanks := [2]checkers.Set{grid.Start().Own, grid.Start().Foe}[claim.Defender]
	thirdRank := grid.Rank([2]int{2, grid.Ranks - 3}[claim.Defender])
	for mine := range grid.Playable.Subsets {
		d := mine.Count()
		if d < max(claim.Defenders-claim.Region.Loss, 1) || d > claim.Defenders {
			continue
		}
		for theirs := range (grid.Playable ^ mine).Subsets {
			if a := theirs.Count(); a == 0 || a > min(claim.Attackers, d+claim.Region.Deficit) {
				continue
			}
			away, e := (mine &^ homeRanks).Count(), claim.Region.Extension
			if away > claim.Region.Away && (away > e.Away || (mine&^homeRanks&^thirdRank).Count() > e.Far || theirs.Count() < e.Attackers) {
				continue
			}
			for kings := range (mine | theirs).Subsets {
				if (mine &^ kings).Count() <= claim.Region.Men {
					visit(checkers.State{Own: theirs, Foe: mine, Kings: kings, Side: claim.Defender ^ 1})
				}
			}
		}
	}
}

func TestTheSetsAreThoseThatDeletingOnePositionAtATimeLeaves(t *testing.T) {
	for _, c := range []struct {
		grid  checkers.Grid
		claim Claim
	}{
		{checkers.NewGrid(4, 5, false), Claim{0, 4, 3, plain(1, 1, 1, 0)}},
		{checkers.NewGrid(4, 5, true), Claim{1, 3, 3, plain(2, 2, 1, 1)}},
		{checkers.NewGrid(5, 6, true), Claim{1, 2, 2, plain(1, 1, 1, 1)}},
		{checkers.NewGrid(4, 5, false), Claim{1, 4, 3, Region{1, 1, 1, 0, Extension{Away: 3, Far: 1, Attackers: 2}}}},
		// This has more faces than one of the verifier's groups.
		{checkers.NewGrid(4, 5, false), Claim{0, 7, 2, plain(3, 4, 0, 0)}},
	} {
		want := map[checkers.State]bool{}
		eachInRegion(&c.grid, c.claim, func(s checkers.State) { want[s] = true })
		size := len(want)
		// Taking the last attacker counts only from inside the region.
		for s := range maps.Clone(want) {
			if s.Own.Count() == 1 {
				want[checkers.State{Foe: s.Foe, Kings: s.Kings & s.Foe, Side: s.Side}] = true
			}
		}
		var attacks, replies checkers.Turns
		isAnswered := func(s checkers.State) bool {
			return slices.ContainsFunc(c.grid.Legal(s, &replies), func(turn checkers.Turn) bool { return want[s.After(turn)] })
		}
		for before := 0; before != len(want); {
			before = len(want)
			maps.DeleteFunc(want, func(s checkers.State, _ bool) bool {
				return slices.ContainsFunc(c.grid.Legal(s, &attacks), func(turn checkers.Turn) bool { return !isAnswered(s.After(turn)) })
			})
		}
		maps.DeleteFunc(want, func(s checkers.State, _ bool) bool { return s.Own == 0 })
		sets := prove(t, c.grid, c.claim, Work{Threads: 2})
		if got := heldStates(sets); !maps.Equal(got, want) || len(want) < size/20 || len(want) == size {
			t.Errorf("%v: %d positions are held, and should be %d of %d", c, len(got), len(want), size)
		}
		if err := verify(t, sets); err != nil {
			t.Errorf("%v: %v", c, err)
		}
		eachInRegion(&c.grid, c.claim, func(s checkers.State) {
			if sets.Contains(s) != want[s] {
				t.Fatalf("%v: %+v is looked up wrongly", c, s)
			}
		})
	}
}

// Seven and eight attackers need tables of more than a word.
func TestEveryPositionIsHeldJustIfEveryAttackIsAnswered(t *testing.T) {
	for _, forced := range []bool{false, true} {
		grid, claim := checkers.NewGrid(4, 6, forced), Claim{0, 3, 8, plain(1, 1, 1, 8)}
		sets, random, held := prove(t, grid, claim, Work{Threads: 2}), rand.New(rand.NewPCG(1, 2)), 0
		check := verifier.Sets{Grid: &grid, Contains: sets.Contains}
		var attacks checkers.Turns
		eachInRegion(&grid, claim, func(s checkers.State) {
			if s.Own.Count() < 6 || random.IntN(8) > 0 && !sets.Contains(s) {
				return
			}
			answered := !slices.ContainsFunc(grid.Legal(s, &attacks), func(turn checkers.Turn) bool { return !check.Hold(s.After(turn)) })
			if answered != sets.Contains(s) {
				t.Fatalf("%v: %+v is answered: %v", &grid, s, answered)
			} else if answered && s.Own.Count() == 8 {
				held++
			}
		})
		if held == 0 {
			t.Error("nothing is held against eight")
		}
	}
}

func TestEveryWayOfProvingGivesTheSameBits(t *testing.T) {
	for _, forced := range []bool{false, true} {
		for grid, claim := range map[checkers.Grid]Claim{
			checkers.NewGrid(4, 5, forced): {0, 4, 4, plain(3, 2, 2, 1)},
			checkers.NewGrid(4, 6, forced): {1, 3, 8, plain(1, 1, 1, 8)},
		} {
			want := prove(t, grid, claim, Work{Threads: 2})
			for way, setting := range map[string]func(*Sets){
				"portable code":        func(s *Sets) { s.vectors = false },
				"sweeps alone":         func(s *Sets) { s.retraction.words = math.MaxInt },
				"early retractions":    func(s *Sets) { s.retraction.words = 1 },
				"retractions given up": func(s *Sets) { s.retraction = retraction{words: 1} },
			} {
				got := prove(t, grid, claim, Work{Threads: 2}, setting)
				if !slices.EqualFunc(got.order, want.order, func(a, b *slice) bool { return slices.Equal(a.words, b.words) }) {
					t.Errorf("%v: the sets differ with %s", &grid, way)
				}
			}
		}
	}
}

// verify checks one position at a time and, where that can be done, a row at a time. Both must find the same.
func verify(t *testing.T, sets *Sets) (err error) {
	t.Helper()
	check := verifier.Sets{Grid: &sets.grid, Defender: sets.Defender, Contains: sets.Contains, CacheBytes: 1 << 30}
	for _, slice := range sets.Slices() {
		checked, sliceErr := check.Check(t.Context(), slice, 2, func(int64) {})
		if err = errors.Join(err, sliceErr); sliceErr == nil && checked != slice.countHeld() {
			t.Errorf("%d of %d positions were checked", checked, slice.countHeld())
		}
		if sets.grid.ForcedJumps {
			continue
		}
		inRows, rowsErr := check.CheckRows(t.Context(), slice, 2, func(int64) {})
		if _, failed := errors.AsType[verifier.Unanswered](rowsErr); failed != (sliceErr != nil) || !failed && (rowsErr != nil || inRows != checked) {
			t.Errorf("%s: %d positions (%v) by rows, and %d (%v) singly", sets.name(slice.slice), inRows, rowsErr, checked, sliceErr)
		}
	}
	return err
}

func TestBothChecksFindTheSameWhateverBitIsFlipped(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for _, claim := range []Claim{{0, 3, 3, plain(2, 2, 1, 1)}, {1, 2, 7, plain(1, 1, 1, 8)}} {
		sets, failed := prove(t, checkers.NewGrid(4, 5, false), claim, Work{Threads: 2}), 0
		const flips = 40
		for range flips {
			c := sets.order[random.IntN(len(sets.order))]
			bit := c.bitOf(random.IntN(len(c.placements)), random.IntN(len(c.faces)), random.IntN(c.nodes), random.IntN(1<<c.attackers))
			c.words[bit/64] ^= 1 << (bit % 64)
			if verify(t, sets) != nil {
				failed++
			}
			c.words[bit/64] ^= 1 << (bit % 64)
		}
		if failed == 0 || failed == flips {
			t.Errorf("%v: %d flips failed", claim, failed)
		}
	}
}

func TestOneWrongBitFailsTheVerifier(t *testing.T) {
	grid, claim := checkers.NewGrid(4, 5, false), Claim{0, 3, 3, plain(2, 1, 0, 0)}
	sets := prove(t, grid, claim, Work{})
	if err := verify(t, sets); err != nil {
		t.Fatal(err)
	}
	var (
		attacks, replies checkers.Turns
		needed, lost     []checkers.State
	)
	eachInRegion(&grid, claim, func(s checkers.State) {
		if !sets.Contains(s) {
			lost = append(lost, s)
			return
		}
		for _, attack := range grid.Legal(s, &attacks) {
			next := s.After(attack)
			answers := slices.DeleteFunc(grid.Legal(next, &replies), func(r checkers.Turn) bool { return next.After(r).Own != 0 && !sets.Contains(next.After(r)) })
			if len(answers) == 1 && next.After(answers[0]).Own != 0 && next.After(answers[0]) != s {
				needed = append(needed, next.After(answers[0]))
			}
		}
	})
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 64 + 15 {
		// A lost position is put in at each bit of a word, and then some needed ones are taken out.
		states := needed
		if i < 64 {
			states = slices.DeleteFunc(slices.Clone(lost), func(s checkers.State) bool { _, bit := sets.locate(s); return bit%64 != i })
		}
		state := states[random.IntN(len(states))]
		c, bit := sets.locate(state)
		c.words[bit/64] ^= 1 << (bit % 64)
		if _, failed := errors.AsType[verifier.Unanswered](verify(t, sets)); !failed {
			t.Errorf("%+v was flipped", state)
		}
		c.words[bit/64] ^= 1 << (bit % 64)
	}
}

func TestAProofThatIsStoppedGoesOnToTheSameFiles(t *testing.T) {
	grid, claim, whole, stopped := checkers.NewGrid(4, 5, false), Claim{0, 4, 4, plain(2, 1, 1, 0)}, t.TempDir(), t.TempDir()
	want, _ := prove(t, grid, claim, Work{Dir: whole}).Check(t.Context(), whole, nil)
	stops := 0
	for held := false; !held; stops++ {
		ctx, stop := context.WithCancel(t.Context())
		sets, _ := NewSets(&grid, claim)
		sweeps, read := 0, []Progress{}
		noteRead := func(p Progress) { read = append(read, p) }
		err := sets.Prove(ctx, Work{Threads: 2, Dir: stopped, Progress: func(p Progress) {
			if p.Stage == "reading" {
				noteRead(p)
			} else if sweeps++; sweeps == 9 {
				stop()
			}
		}})
		held = err == nil
		stop()
		if got, err := sets.Check(t.Context(), stopped, noteRead); held && (err != nil || !slices.Equal(got, want)) || stops > 100 {
			t.Fatalf("%v (%v), not %v", got, err, want)
		}
		if held && len(read) != len(want) {
			t.Errorf("these were read: %v", read)
		}
		sets.Free()
	}
	if files, _ := os.ReadDir(stopped); stops < 3 || len(files) != len(want) {
		t.Errorf("%d stops left %v", stops, files)
	}
}

func TestAProofOfEachVersionOpensAndADamagedOneIsRefusedByName(t *testing.T) {
	grid := checkers.NewGrid(4, 5, false)
	want := heldStates(prove(t, grid, Claim{0, 4, 4, plain(2, 1, 0, 0)}, Work{}))
	for _, fixture := range []string{"testdata/v2"} {
		verified, err := OpenVerified(fixture)
		if err != nil || !verified[grid].IsSafe(grid.Start()) || !verified[grid].IsSafe(grid.Start().AfterNullMove()) ||
			verify(t, verified[grid][0]) != nil || !maps.Equal(heldStates(verified[grid][0]), want) {
			t.Fatal(fixture, verified, err)
		}
		for _, name := range []string{"4x5.proof", "4x5-white-2100-4v2.held"} {
			dir := t.TempDir()
			if err := errors.Join(os.CopyFS(dir, os.DirFS(fixture)), os.Truncate(filepath.Join(dir, name), 200)); err != nil {
				t.Fatal(err)
			}
			if _, err := OpenVerified(dir); err == nil || !strings.Contains(err.Error(), name) {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}

func TestParse(t *testing.T) {
	if r, err := Parse("3, 1, 7, 0 + 4, 2, 7"); err != nil || r != (Region{3, 1, 7, 0, Extension{4, 2, 7}}) {
		t.Errorf("%v (%v)", r, err)
	}
	for _, text := range []string{"", "3,1,7", "3,1,7,0+", "3,1,7,0+4,2", "3,1,7,0+4,2,9", "3,1,7,0+4,2,0", "3,1,7,0x"} {
		if r, err := Parse(text); err == nil {
			t.Errorf("%q is read as %v", text, r)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range []string{"3,1,0,0", "3,1,0", "9,1,0,0", "-1,1,0,0", "3, 1, 0, 0", "3,1,0,0,0", "3,1,7,0+4,2,7", "3,1,7,0+4"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if r, err := Parse(text); err == nil && (r.String() != strings.ReplaceAll(text, " ", "") || !r.isValid()) {
			t.Errorf("%q is read as %v", text, r)
		}
	})
}

func TestASampleFindsAFlawOnlyInThePartsThatItsSeedDraws(t *testing.T) {
	grid := checkers.NewGrid(4, 5, false)
	sets := prove(t, grid, Claim{0, 4, 4, plain(2, 1, 0, 0)}, Work{})
	slice, check := sets.Slices()[3], verifier.Sets{Grid: &grid, Contains: sets.Contains}
	bit := 0
	for sets.Contains(sets.stateAt(slice.slice, bit)) {
		bit++
	}
	slice.words[bit/64] |= 1 << (bit % 64)
	found := 0
	for seed := range uint64(20) {
		if _, err := check.Check(t.Context(), verifier.NewSample(slice, slice.Parts()/2, seed), 1, func(int64) {}); err != nil {
			found++
		}
	}
	if found < 4 || found > 16 {
		t.Errorf("%d of 20 samples of half the parts found the flaw", found)
	}
}
