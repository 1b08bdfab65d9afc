package syzygy

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// Tablebase is the tables of some folders. It is safe for use by many goroutines and engines.
type Tablebase struct {
	numbering *numbering
	files     [2]map[material]*file // by metric, under both colourings
	counts    [2]int
	maxMen    int
	// explain is off in the copy that the search probes, which must not allocate an error.
	explain bool
	// impatient, in that copy, is closed once a probe may no longer wait for a file to be checked.
	impatient <-chan struct{}
	checker   *checker
	warnings  *warnings
}

type warnings struct {
	sync.Mutex
	list []error
}

// ErrNotCovered is wrapped by the error for a position that no table holds.
var ErrNotCovered = errors.New("the position is not in the Syzygy tables")

// eagerMen is the size up to which files are read at once. There are 70 such files, and 3,022 in all.
const eagerMen = 4

// Open finds the tables in a list of folders, separated as in the PATH variable. Of two files for one ending it takes
// the first that is usable. It fails if there is no usable WDL file. See [Tablebase.Warnings] for what it leaves out.
func Open(path string) (*Tablebase, error) {
	var dirs []string
	for _, dir := range filepath.SplitList(path) {
		dir = strings.TrimSpace(dir)
		if dir != "" {
			dirs = append(dirs, dir)
		}
	}
	s := &Tablebase{numbering: newNumbering(), files: [2]map[material]*file{{}, {}}, explain: true, checker: new(checker), warnings: &warnings{}}
	for _, dir := range dirs {
		entries, err := os.ReadDir(dir)
		if err != nil {
			s.warn(err)
		}
		for _, entry := range entries {
			s.add(filepath.Join(dir, entry.Name()))
		}
	}
	if s.counts[wdlMetric] == 0 {
		_ = s.Close() // The lack of tables is the error to report.
		err := fmt.Errorf("no Syzygy tables, such as KQvK.rtbw, are in %s", cmp.Or(strings.Join(dirs, " or "), "an empty path"))
		if warnings := s.Warnings(); len(warnings) > 0 {
			err = fmt.Errorf("%w: %w", err, warnings[0])
		}
		return nil, err
	}
	return s, nil
}

func (s *Tablebase) add(path string) {
	extension := filepath.Ext(path)
	m, named := parseMaterial(strings.TrimSuffix(filepath.Base(path), extension))
	for kind := range dtzMetric + 1 {
		if !named || !strings.EqualFold(extension, kind.extension()) || s.files[kind][m] != nil {
			continue
		}
		f := &file{path: path, metric: kind, material: m}
		info, err := os.Stat(path)
		if err == nil {
			err = checkSize(info.Size())
		}
		if err != nil {
			_ = s.fail(f, err)
		} else if m.men() <= eagerMen {
			f.once.Do(func() { s.load(f) })
		}
		if f.failure.Load() != nil {
			_ = f.close() // It has a warning already.
			continue
		}
		s.files[kind][m], s.files[kind][m.swapColors()] = f, f
		s.counts[kind]++
		if kind == wdlMetric {
			s.maxMen = max(s.maxMen, m.men())
		}
	}
}

func (s *Tablebase) missing(kind metric, m material) error {
	if !s.explain {
		return ErrNotCovered
	}
	return fmt.Errorf("%w: there is no usable %s%s", ErrNotCovered, m, kind.extension())
}

// String returns, for example, "35 WDL and 35 DTZ files of up to 4 men".
func (s *Tablebase) String() string {
	return fmt.Sprintf("%d WDL and %d DTZ files of up to %d men", s.counts[wdlMetric], s.counts[dtzMetric], s.maxMen)
}

func (s *Tablebase) warn(err error) {
	s.warnings.Lock()
	defer s.warnings.Unlock()
	s.warnings.list = append(s.warnings.list, err)
}

// Warnings names the folders and the damaged files that have been left out since the last call.
// A file's damage may show only when it is probed. A nil Tablebase has no warnings.
func (s *Tablebase) Warnings() (list []error) {
	if s == nil {
		return nil
	}
	s.warnings.Lock()
	defer s.warnings.Unlock()
	list, s.warnings.list = s.warnings.list, nil
	return list
}

// Close unmaps the files now, rather than when the tablebase is collected. No probe
// or search may be using it, and later ones find no tables.
func (s *Tablebase) Close() (err error) {
	for _, files := range s.files {
		for _, f := range files {
			err = cmp.Or(err, f.close())
		}
	}
	return err
}

func (f *file) close() error {
	f.once.Do(func() {})
	f.failure.Store(&os.ErrClosed)
	if f.unmap == nil {
		return nil
	}
	return f.unmap()
}
