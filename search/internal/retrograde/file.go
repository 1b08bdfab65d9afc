package retrograde

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"unicode"

	"golang.org/x/sync/errgroup"

	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/sys/memory"
	"github.com/cubist-engine/cubist/internal/sys/store"
	"github.com/cubist-engine/cubist/search/internal/blockfile"
	"github.com/cubist-engine/cubist/search/internal/dtz"
)

// format's content is a byte for each entry, in index order. It is not compressed: the search
// and the solver probe at a large share of their nodes, all over the tables, and unpacking a
// block costs as much as dozens of nodes.
var format = blockfile.Format{Format: store.Format{Magic: "CUBISTTB", Name: "tablebase file", Version: 2}, BlockSize: 4096}

const extension = ".ctb"

// header ties a file to its grid, its rule and its ending.
type header struct {
	Files, Ranks   uint8
	ForcedJumps    bool
	Side, Own, Foe uint8
}

func headerOf(g *checkers.Grid, e Ending) header {
	return header{uint8(g.Files), uint8(g.Ranks), g.ForcedJumps, e.Side, uint8(e.Own), uint8(e.Foe)}
}

// name returns, for example, 8x5-3v2.ctb or 5x6-forced-2v1-black.ctb.
func (h header) name() string {
	side := ""
	if h.Side != 0 {
		side = "-black"
	}
	grid := checkers.Grid{Files: int(h.Files), Ranks: int(h.Ranks), ForcedJumps: h.ForcedJumps}
	return fmt.Sprintf("%s-%dv%d%s%s", grid.FileName(), h.Own, h.Foe, side, extension)
}

// parseName is the reverse of name.
func parseName(name string) (h header, ok bool) {
	_, err := fmt.Sscanf(strings.Replace(name, "-forced", "", 1), "%dx%d-%dv%d", &h.Files, &h.Ranks, &h.Own, &h.Foe)
	if h.ForcedJumps = strings.Contains(name, "-forced"); strings.Contains(name, "-black") {
		h.Side = 1
	}
	pieces := int(h.Own) + int(h.Foe)
	return h, err == nil && h.name() == name && min(h.Files, h.Ranks) >= checkers.MinSize && max(h.Files, h.Ranks) <= checkers.MaxSize &&
		min(h.Own, h.Foe) >= 1 && pieces <= min(MaxPieces, (int(h.Files)*int(h.Ranks)+1)/2)
}

func (ts *Tables) path(dir string, e Ending) string {
	return filepath.Join(dir, headerOf(&ts.Grid, e).name())
}

func (ts *Tables) write(dir string, t *table) error {
	file := format.New(ts.path(dir, t.Ending), len(t.values), nil)
	file.Put(0, dtz.Bytes(t.values))
	return file.Write()
}

// open maps a table's file, or reads it if it is of version 1.
func (ts *Tables) open(dir string, t *table) (err error) {
	path := ts.path(dir, t.Ending)
	if t.file, err = format.Open(path, t.size(), nil); errors.Is(err, blockfile.ErrOlder) {
		return ts.readVersion1(path, t)
	} else if err == nil {
		t.values = dtz.Values(t.file.Unchecked())
	}
	return err
}

// readVersion1 reads one compressed stream: a header, and then the entries.
func (ts *Tables) readVersion1(path string, t *table) error {
	return format.Read(path, func(r io.Reader) error {
		var h header
		if err := binary.Read(r, binary.LittleEndian, &h); err != nil {
			return err
		}
		if h != headerOf(&ts.Grid, t.Ending) {
			return fmt.Errorf("it holds another table, whose name should be %s", h.name())
		}
		if err := memory.Check(t.size()); err != nil {
			return err
		}
		t.values = make([]dtz.Value, t.size())
		_, err := io.ReadFull(r, dtz.Bytes(t.values))
		return err
	})
}

// check must pass before a table's values are read other than by a probe.
func (t *table) check() error {
	if t.file == nil {
		return nil
	}
	return t.file.Check()
}

// forEachTable calls do on each table, in parallel.
func forEachTable(tables []*table, do func(*table) error) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, t := range tables {
		group.Go(func() error { return do(t) })
	}
	return group.Wait()
}

// Load opens the tables in a folder that are wanted, and returns them by grid.
// A table is used only if all that it can lead to are there too.
func Load(dir string, wanted func(*checkers.Grid, Ending) bool) (map[checkers.Grid]*Tables, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	all, present := map[checkers.Grid]*Tables{}, map[*Tables]map[Ending]bool{}
	for _, entry := range entries {
		// The names of other games' tables do not start with a digit.
		if filepath.Ext(entry.Name()) != extension || !unicode.IsDigit(rune(entry.Name()[0])) {
			continue
		}
		h, ok := parseName(entry.Name())
		if !ok {
			return nil, fmt.Errorf("%s: no table has this name", filepath.Join(dir, entry.Name()))
		}
		grid, e := checkers.NewGrid(int(h.Files), int(h.Ranks), h.ForcedJumps), Ending{int(h.Own), int(h.Foe), h.Side}
		if !wanted(&grid, e) {
			continue
		}
		if all[grid] == nil {
			all[grid] = New(grid)
			present[all[grid]] = map[Ending]bool{}
		}
		present[all[grid]][e] = true
	}
	for _, ts := range all {
		ts.addComplete(present[ts])
		if err := forEachTable(ts.all(), func(t *table) error { return ts.open(dir, t) }); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// addComplete adds each group whose files are all present, if the groups that its captures lead to were added.
func (ts *Tables) addComplete(present map[Ending]bool) {
	has := func(a, b int) bool { return a == 0 || b == 0 || ts.tables[0][a][b] != nil }
	for _, group := range ts.buildOrder(MaxPieces, MaxPieces-1) {
		complete := has(group[0].Own-1, group[0].Foe) && has(group[0].Own, group[0].Foe-1)
		for _, e := range group {
			complete = complete && present[e]
		}
		for i := 0; complete && i < len(group); i++ {
			ts.add(group[i])
		}
	}
}
