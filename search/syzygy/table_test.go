package syzygy

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/engine/chess"
	"github.com/cubist-engine/cubist/internal/board/bitboard"
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/internal/testutil"
)

func randomBoard(random *rand.Rand, name string) *chess.Board {
	board, _ := testutil.RandomEnding(random, engine.Rules{Variant: "chess"}, name).Snapshot(MaxPieces)
	return board.(*chess.Board)
}

func openPublic(t testing.TB) *Tablebase {
	s, err := Open(testutil.Public(t, "syzygy"))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// No public file has more than five men. With more, an index must still be in range,
// and equal for two positions only if one is a reflection of the other.
func TestIndexesOfLargeEndingsAreDistinct(t *testing.T) {
	n, random := newNumbering(), rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct {
		men    []piece
		places [2]int
		size   uint64
	}{
		{[]piece{6, 14, 2, 2, 2, 12, 12}, [2]int{1}, 462 * 37820 * 1711},
		{[]piece{5, 14, 6, 3, 3, 10, 12}, [2]int{3}, 31332 * 1830 * 59 * 58},
		{[]piece{9, 9, 1, 1, 1, 6, 14}, [2]int{2, 0}, (47 + 45 + 43 + 41 + 39 + 37) * 15180 * 59 * 58},
	} {
		var m material
		for _, p := range c.men {
			m += one(p)
		}
		x, err := n.newIndexing(m, c.men, c.places, 0)
		if err != nil || x.size != c.size {
			t.Fatalf("%s: %d positions, want %d; %v", m, x.size, c.size, err)
		}
		for range 200 {
			var p placement
			for p.read(randomBoard(random, m.String()).Position()); p.material() != m || m.pawns() > 0 && pawnFile(leadingPawn(p.Men[1][pawn])) != 0; {
				p.read(randomBoard(random, m.String()).Position())
			}
			// Move the last man everywhere.
			last, seen := &p.Men[1][c.men[6]&7], map[uint64]bool{}
			*last = last.Rest()
			var taken bitboard.Set
			for _, men := range slices.Concat(p.Men[0][:], p.Men[1][:]) {
				taken |= men
			}
			for free := ^taken; free != 0; free = free.Rest() {
				*last ^= free & -free
				index := n.index(&x, &view{placement: &p})
				if *last ^= free & -free; index >= x.size || seen[index] {
					t.Fatalf("%s: index %d of %d, seen %v", m, index, x.size, seen[index])
				}
				seen[index] = true
			}
		}
	}
}

func TestDTZMapsAndRounding(t *testing.T) {
	var p placement
	p.read(randomBoard(rand.New(rand.NewPCG(1, 2)), "KRvKR").Position())
	tb := &table{numbering: newNumbering(), material: p.material(), sides: 1, subtables: make([]subtable, 1)}
	s := &tb.subtables[0]
	s.indexing, _ = tb.numbering.newIndexing(tb.material, []piece{6, 14, 4, 12}, [2]int{}, 0)
	s.flags = constantFlag | mappedFlag | wideFlag | lossPliesFlag
	tb.readMaps(&cursor{data: []byte{9, 9, 1, 0, 5, 0, 1, 0, 6, 0, 2, 0, 4, 1, 9, 9, 1, 0, 8, 0}, at: 1})
	for result, want := range map[WDL]int{Win: 11, Loss: -7, CursedWin: 621, BlessedLoss: -117} {
		if got, err := tb.dtz(&p, tb.material, result); got != want {
			t.Errorf("result %d: DTZ %d, want %d; %v", result, got, want, err)
		}
	}
}

func TestProbingInTheSearchDoesNotAllocate(t *testing.T) {
	s, random := openPublic(t), rand.New(rand.NewPCG(1, 2))
	delete(s.files[wdlMetric], one(king)+one(king|black)+one(pawn)+one(pawn|black))
	for name, covered := range map[string]bool{"KQvKR": true, "KRvKP": true, "KPvKP": false} {
		b := randomBoard(random, name)
		p := s.Prober(b, ProbeOptions{Limit: MaxPieces})
		if allocations := testing.AllocsPerRun(10, func() {
			if _, known := p.ProbeWDL(b, 1); known != covered {
				t.Errorf("%s: known is %v", name, known)
			}
		}); allocations != 0 {
			t.Errorf("%s: %v allocations", name, allocations)
		}
	}
}

func TestAWinningSideMustHurryAfterARepetition(t *testing.T) {
	s, g := openPublic(t), testutil.Game(t, engine.Rules{Variant: "chess"}, "8/8/8/3k4/8/8/8/KR6 w - - 0 1")
	choices := func() (count int) {
		board, earlier := g.Snapshot(0)
		ranked, _ := s.Prober(board, ProbeOptions{Limit: MaxPieces}).RankRoot(board, earlier, g.LegalMoves())
		best := slices.MaxFunc(ranked, func(a, b game.RankedMove) int { return a.Rank - b.Rank })
		return len(slices.DeleteFunc(ranked, func(r game.RankedMove) bool { return r.Rank < best.Rank }))
	}
	free := choices()
	if err := g.Play("Rc1", "Ke5", "Rb1", "Kd5"); err != nil || free != len(g.LegalMoves()) || choices() >= free {
		t.Errorf("%d moves rank first, and then %d; %v", free, choices(), err)
	}
}

// probeDamaged must return, whatever the data.
func probeDamaged(t *testing.T, name string, data []byte, boards []*chess.Board) (refused bool) {
	s := &Tablebase{numbering: newNumbering(), files: [2]map[material]*file{{}, {}}, warnings: &warnings{}}
	m, _ := parseMaterial(strings.TrimSuffix(name, filepath.Ext(name)))
	f := &file{path: name, metric: metric(strings.Count(name, "z")), material: m}
	f.once.Do(func() {
		var err error
		if f.table, err = readTable(s.numbering, data, f.metric, m); err != nil {
			_ = s.fail(f, err)
		}
	})
	s.files[f.metric][m], s.files[f.metric][m.swapColors()] = f, f
	for _, b := range boards {
		var p placement
		p.read(b.Position())
		value, err := s.entry(f.metric, &p, Win)
		if refused = err != nil; refused && !strings.Contains(err.Error(), name) || value < int(Loss) || value >= maxDTZ {
			t.Fatalf("%s: %d, %v", name, value, err)
		}
	}
	return refused
}

func damageCases(t testing.TB) (names []string, files [][]byte, boards [][]*chess.Board) {
	names, random := []string{"KRvK.rtbw", "KPvK.rtbz", "KNNvK.rtbw", "KPvKP.rtbz"}, rand.New(rand.NewPCG(1, 2))
	for _, name := range names {
		data, err := os.ReadFile(filepath.Join(testutil.Public(t, "syzygy"), name))
		if err != nil {
			t.Fatal(err)
		}
		some := make([]*chess.Board, 20)
		for i := range some {
			some[i] = randomBoard(random, name[:len(name)-5])
		}
		files, boards = append(files, data), append(boards, some)
	}
	return names, files, boards
}

func TestDamageNeverCrashes(t *testing.T) {
	names, files, boards := damageCases(t)
	random, refusals := rand.New(rand.NewPCG(1, 2)), 0
	for round := range 3000 {
		i := round % len(names)
		data := slices.Clone(files[i])
		data[random.IntN(min(len(data), 8<<random.IntN(12)))] = byte(random.Uint32())
		if probeDamaged(t, names[i], data, boards[i]) {
			refusals++
		}
	}
	if refusals < 500 || probeDamaged(t, names[0], files[0], boards[0]) {
		t.Errorf("%d damaged files were refused", refusals)
	}
}

func FuzzTable(f *testing.F) {
	names, files, boards := damageCases(f)
	for i, data := range files {
		f.Add(uint8(i), data)
	}
	f.Fuzz(func(t *testing.T, i uint8, data []byte) {
		probeDamaged(t, names[int(i)%len(names)], data, boards[int(i)%len(names)])
	})
}
