package chesstables

import (
	"cmp"
	"path/filepath"

	"github.com/cubist-engine/cubist/engine/chess"
	"github.com/cubist-engine/cubist/internal/board/dtz"
	"github.com/cubist-engine/cubist/internal/sys/blockfile"
	"github.com/cubist-engine/cubist/internal/sys/store"
)

// format's content is a byte for each entry, in index order. The entry of an illegal position
// means nothing, and repeats the row before so that it compresses well.
var format = blockfile.Format{
	Format:    store.Format{Magic: "CUBISTCT", Name: "tablebase file", Version: 1},
	BlockSize: 2 * planeSize, Compressed: true,
}

// stalemate is the entry of a draw with no move. It is kept apart because a right to capture en
// passant, which no entry has, then forces that capture.
const stalemate dtz.Value = 127

// withCapture returns an entry's value if the mover also has a capture, which leads to another entry.
func withCapture(entry, after dtz.Value) dtz.Value {
	if capture := valueOf(after).Before(true); entry == stalemate || capture.Rank() > entry.Rank() {
		return capture
	}
	return entry
}

func valueOf(entry dtz.Value) dtz.Value {
	if entry == stalemate {
		return dtz.Draw
	}
	return entry
}

type table struct {
	index
	file *blockfile.File
}

// Tables holds the solved endings of one game. It is a driver.Solver.
type Tables struct {
	dir        string
	cubic      bool
	tables     map[Ending]*table
	pawnSlices map[pawnShape]*pawnSlices
	cache      *blockfile.Cache
	// cardinality is the most pieces in any table, with the kings and pawns.
	cardinality int
}

// New returns the solver of Cubic Chess or of chess for a folder, with no table open yet.
func New(dir string, cubic bool) (*Tables, error) {
	cache, err := format.NewCache()
	return &Tables{dir: dir, cubic: cubic, tables: map[Ending]*table{}, pawnSlices: map[pawnShape]*pawnSlices{}, cache: cache}, err
}

// GamesOf reports which of the two games a file is a table of. One without pawns serves both.
func GamesOf(file string) (forCubic, forChess bool) {
	e, ok := parseFileName(file)
	return ok && (e.cubic || e.pawns() == 0), ok && !e.cubic
}

func (ts *Tables) path(e Ending) string { return filepath.Join(ts.dir, e.fileName()) }

// addAll makes the tables of some files, and returns them in an order to solve them in.
func (ts *Tables) addAll(files []string) (tables []*table) {
	endings := map[Ending]bool{}
	for _, file := range files {
		e, _ := parseFileName(file)
		endings[e] = true
	}
	for _, e := range sorted(endings) {
		if ts.tables[e] == nil {
			ts.add(e)
		}
		tables = append(tables, ts.tables[e])
	}
	return tables
}

// add makes an ending's table, with no file yet.
func (ts *Tables) add(e Ending) {
	shape := pawnShape{[2]uint8{e.armies[0].men[chess.Pawn], e.armies[1].men[chess.Pawn]}, e.cubic}
	if ts.pawnSlices[shape] == nil {
		ts.pawnSlices[shape] = newPawnSlices(shape)
	}
	ts.tables[e] = &table{index: newIndex(e, ts.pawnSlices[shape])}
	ts.cardinality = max(ts.cardinality, e.men()+2)
}

func (ts *Tables) open(t *table) (err error) {
	t.file, err = format.Open(ts.path(t.ending), t.size(), ts.cache)
	return err
}

// Open implements driver.Solver.
func (ts *Tables) Open(files []string) error {
	for _, t := range ts.addAll(files) {
		if err := ts.open(t); err != nil {
			return err
		}
	}
	return nil
}

// Check implements driver.Solver.
func (ts *Tables) Check() error {
	for _, e := range sorted(ts.tables) {
		if file := ts.tables[e].file; file != nil {
			if err := file.Check(); err != nil {
				return err
			}
		}
	}
	return nil
}

// location is where a placement's entries are.
type location struct {
	table    *table
	offset   int
	symmetry symmetry
	// swapped is set if the table has the colours the other way round.
	swapped bool
}

// locate leaves the table nil if there is none.
func (ts *Tables) locate(p *placement) (l location) {
	l.swapped = !p.ending.isStored()
	if l.swapped {
		swapped := p.swapped()
		p = &swapped
	}
	l.table = ts.tables[p.ending]
	if l.table != nil {
		l.offset, l.symmetry = l.table.locate(p)
		l.offset *= planeSize
	}
	return l
}

// kingOffset returns what a king on a square adds to the offset of an entry.
func (l *location) kingOffset(color chess.Color, s square) int {
	if l.swapped {
		color, s = color^1, flipRanks.square(s)
	}
	return int(l.symmetry.square(s)) << (6 * (color ^ 1))
}

// plane holds the entries of a placement.
type plane [planeSize]dtz.Value

// planeReader reads whole planes for one goroutine, and keeps its first error.
type planeReader struct {
	tables *Tables
	err    error
	// entries and legal describe the placement last read.
	entries plane
	legal   [64]set

	stored, captured plane
}

// read reads a placement of an ending that has a table.
func (r *planeReader) read(p *placement) {
	r.readInto(&r.entries, p)
	p.legalRows(&r.legal)
}

func (r *planeReader) readInto(entries *plane, p *placement) {
	l := r.tables.locate(p)
	if l.symmetry == 0 && !l.swapped {
		r.err = cmp.Or(r.err, l.table.file.Read(dtz.Bytes(entries[:]), l.offset))
		return
	}
	r.err = cmp.Or(r.err, l.table.file.Read(dtz.Bytes(r.stored[:]), l.offset))
	var columns [64]uint16
	for blackKing := range square(64) {
		columns[blackKing] = uint16(l.kingOffset(chess.Black, blackKing))
	}
	for whiteKing := range square(64) {
		row := entries.row(whiteKing)
		offset := uint16(l.kingOffset(chess.White, whiteKing))
		for blackKing, column := range &columns {
			row[blackKing] = r.stored[(offset|column)%planeSize]
		}
	}
}

func (p *plane) row(whiteKing square) *[64]dtz.Value {
	return (*[64]dtz.Value)(p[int(whiteKing&63)*64:])
}

// readAfter reads the placement after a move, with any right to capture en passant, and leaves
// as legal only the positions that the move can reach.
func (r *planeReader) readAfter(p *placement, m move) {
	next := p.after(m)
	r.read(&next)
	if m.doubleStep {
		for _, captured := range next.enPassant(make([]placement, 0, 2), m.to) {
			r.readInto(&r.captured, &captured)
			for whiteKing := range square(64) {
				row, after := r.entries.row(whiteKing), r.captured.row(whiteKing)
				for legal := captured.legalRow(captured.occupied(), whiteKing); legal != 0; legal = legal.Rest() {
					row[legal.First()] = withCapture(row[legal.First()], after[legal.First()])
				}
			}
		}
	}
	path := m.path()
	for whiteKing := range square(64) {
		r.legal[whiteKing] &^= path
		if path.Has(whiteKing) {
			r.legal[whiteKing] = 0
		}
	}
}
