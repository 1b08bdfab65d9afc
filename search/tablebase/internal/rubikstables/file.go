package rubikstables

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/board/dtz"
	"github.com/cubist-engine/cubist/internal/sys/blockfile"
	"github.com/cubist-engine/cubist/internal/sys/memory"
	"github.com/cubist-engine/cubist/internal/sys/store"
	"github.com/cubist-engine/cubist/search/tablebase/internal/driver"
)

// format's content is a byte for each entry, in index order. It is not compressed: the search
// and the solver probe at a large share of their nodes, all over the tables, and unpacking a
// block costs as much as dozens of nodes.
var format = blockfile.Format{Format: store.Format{Magic: "CUBISTTB", Name: "tablebase file", Version: 2}, BlockSize: 4096}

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
	return fmt.Sprintf("%s-%dv%d%s%s", grid.FileName(), h.Own, h.Foe, side, driver.Extension)
}

// parseName is the reverse of name.
func parseName(name string) (h header, ok bool) {
	_, err := fmt.Sscanf(strings.Replace(name, "-forced", "", 1), "%dx%d-%dv%d", &h.Files, &h.Ranks, &h.Own, &h.Foe)
	h.ForcedJumps = strings.Contains(name, "-forced")
	if strings.Contains(name, "-black") {
		h.Side = 1
	}
	pieces := int(h.Own) + int(h.Foe)
	return h, err == nil && h.name() == name && min(h.Files, h.Ranks) >= checkers.MinSize && max(h.Files, h.Ranks) <= checkers.MaxSize &&
		min(h.Own, h.Foe) >= 1 && pieces <= min(MaxPieces, (int(h.Files)*int(h.Ranks)+1)/2)
}

func (ts *Tables) path(e Ending) string {
	return filepath.Join(ts.dir, headerOf(&ts.Grid, e).name())
}

func (ts *Tables) write(t *table) error {
	file := format.New(ts.path(t.Ending), len(t.values), nil)
	file.Put(0, dtz.Bytes(t.values))
	return file.Write()
}

// open maps a table's file, or reads it if it is of version 1.
func (ts *Tables) open(t *table) (err error) {
	path := ts.path(t.Ending)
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

// Open implements driver.Solver.
func (ts *Tables) Open(files []string) error {
	return forEachTable(ts.addAll(slices.Concat(ts.groupsOf(files)...)), ts.open)
}

// Check implements driver.Solver.
func (ts *Tables) Check() error { return forEachTable(ts.all(), (*table).check) }

// GridOf returns the grid that a file is a table for, if it has such a name.
func GridOf(file string) (grid checkers.Grid, ok bool) {
	h, ok := parseName(file)
	if !ok {
		return grid, false
	}
	return checkers.NewGrid(int(h.Files), int(h.Ranks), h.ForcedJumps), true
}

func endingOf(file string) Ending {
	h, _ := parseName(file)
	return Ending{int(h.Own), int(h.Foe), h.Side}
}

// CanReach reports whether captures can lead from a position to a table.
func CanReach(s checkers.State, file string) bool {
	e := endingOf(file)
	own := s.Own.Count()
	foe := s.Foe.Count()
	// A position in which a side has no piece left is still to find some table.
	return max(e.Own, e.Foe) <= max(own, foe) && min(e.Own, e.Foe) <= max(min(own, foe), 1)
}
