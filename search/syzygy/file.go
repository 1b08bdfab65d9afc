package syzygy

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"github.com/cubist-engine/cubist/internal/sys/memory"
)

// file is a table that is mapped when it is first needed, and left out once it is found to be damaged.
type file struct {
	path     string
	metric   metric
	material material

	once    sync.Once
	table   *table
	unmap   func() error
	failure atomic.Pointer[error]
	// checked is closed when a large file's checksum has been computed, in the background. It is nil for a small file.
	checked chan struct{}
	// isChecked spares most probes a look at that channel.
	isChecked atomic.Bool
}

// load maps the file, reads its header and checks it.
func (s *Tablebase) load(f *file) {
	defer s.guard(f, debug.SetPanicOnFault(true), new(error))
	data, unmap, err := memory.MapFile(f.path)
	if err == nil {
		f.unmap = unmap
		runtime.AddCleanup(f, func(unmap func() error) { _ = unmap() }, unmap) // Nothing can be done if it fails.
		f.table, err = readTable(s.numbering, data, f.metric, f.material)
	}
	if err == nil {
		err = s.startCheck(f)
		memory.AdviseRandom(data)
	}
	if err != nil {
		_ = s.fail(f, err)
	}
}

// guard is deferred around every read of a mapped file. Damaged data sends an index out of range, and a file
// that has shrunk, or whose disk fails, causes a memory fault. Either one rules the file out.
func (s *Tablebase) guard(f *file, panicOnFault bool, err *error) {
	debug.SetPanicOnFault(panicOnFault)
	switch cause := recover().(type) {
	case nil:
	case interface{ Addr() uintptr }:
		*err = s.fail(f, errChanged)
	case runtime.Error:
		*err = s.fail(f, errData)
	default:
		panic(cause)
	}
}

// fail rules a file out, and returns the first reason that was found.
func (s *Tablebase) fail(f *file, cause error) error {
	err := fmt.Errorf("%s is not used: %w", f.path, cause)
	if f.failure.CompareAndSwap(nil, &err) {
		s.warn(err)
	}
	return *f.failure.Load()
}

// entry returns what a file stores for a position: its WDL, or its DTZ given its result.
func (s *Tablebase) entry(kind metric, p *placement, result WDL) (value int, err error) {
	m := p.material()
	f := s.files[kind][m]
	if f == nil {
		return 0, s.missing(kind, m)
	}
	f.once.Do(func() { s.load(f) })
	if !s.awaitCheck(f) {
		return 0, errUnchecked
	}
	if failure := f.failure.Load(); failure != nil {
		return 0, *failure
	}
	defer s.guard(f, debug.SetPanicOnFault(true), &err)
	if kind == wdlMetric {
		result, err = f.table.wdl(p, m)
		value = int(result)
	} else {
		value, err = f.table.dtz(p, m, result)
	}
	if f.table.currentChecksum() != f.table.checksum {
		err = errChanged
	}
	if err != nil {
		return 0, s.fail(f, err)
	}
	return value, nil
}
