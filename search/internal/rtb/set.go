package rtb

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// Set is the files of some folders. It is safe for use by many goroutines.
type Set struct {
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

// ErrNotCovered is the error for a position that no table holds.
var ErrNotCovered = errors.New("the position is not in the Syzygy tables")

// eagerMen is the size up to which files are read at once. There are 70 such files, and 3,022 in all.
const eagerMen = 4

// Open finds the tables in a list of folders. Of two files for one ending it takes the first that is usable.
func Open(dirs []string) (*Set, error) {
	s := &Set{numbering: newNumbering(), files: [2]map[material]*file{{}, {}}, explain: true, checker: new(checker), warnings: &warnings{}}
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

func (s *Set) add(path string) {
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
		if s.counts[kind]++; kind == wdlMetric {
			s.maxMen = max(s.maxMen, m.men())
		}
	}
}

func (s *Set) missing(kind metric, m material) error {
	if !s.explain {
		return ErrNotCovered
	}
	return fmt.Errorf("%w: there is no usable %s%s", ErrNotCovered, m, kind.extension())
}

// Size returns the numbers of WDL and DTZ files, and the most men in a WDL file.
func (s *Set) Size() (wdlFiles, dtzFiles, men int) {
	return s.counts[wdlMetric], s.counts[dtzMetric], s.maxMen
}

func (s *Set) warn(err error) {
	s.warnings.Lock()
	defer s.warnings.Unlock()
	s.warnings.list = append(s.warnings.list, err)
}

// Warnings returns, and forgets, the reasons for which files and folders have been left out.
func (s *Set) Warnings() (list []error) {
	s.warnings.Lock()
	defer s.warnings.Unlock()
	list, s.warnings.list = s.warnings.list, nil
	return list
}

// Close unmaps the files. No probe may be under way, and later ones fail.
func (s *Set) Close() (err error) {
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
