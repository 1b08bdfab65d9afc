package records

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Extension returns a path's extension in lower case, without the dot.
func Extension(path string) string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
}

// List checks that each path exists, and replaces a folder by its files with some
// extensions. Among those may be the output of a run that is resumed, which it leaves out.
func List(paths []string, output string, extensions ...string) (files []string, err error) {
	for _, path := range paths {
		info, err := os.Stat(path)
		if path == "-" || err == nil && !info.IsDir() {
			files = append(files, path)
			continue
		}
		entries, err := os.ReadDir(path)
		if err != nil {
			return nil, err
		}
		before := len(files)
		for _, entry := range entries {
			file := filepath.Join(path, entry.Name())
			if !entry.IsDir() && entry.Name()[0] != '.' && slices.Contains(extensions, Extension(file)) && !SameFile(file, output) {
				files = append(files, file)
			}
		}
		if len(files) == before {
			return nil, fmt.Errorf("the folder %s has no file that ends in .%s", path, strings.Join(extensions, " or ."))
		}
	}
	return files, nil
}

// SameFile reports whether two paths name one file, whether or not it exists yet.
func SameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB) || filepath.Clean(a) == filepath.Clean(b)
}

// Batch is several files that are worked through. A bad one does not stop the rest.
type Batch struct {
	Opener
	Paths    []string
	failures []error
}

// ErrStop ends a batch early, and is no failure.
var ErrStop = errors.New("the rest is not wanted")

// StopUnless turns the answer of an iterator's yield into [ErrStop].
func StopUnless(more bool) error {
	if more {
		return nil
	}
	return ErrStop
}

// EachPath passes each path to read, and keeps its errors for [Batch.Err].
func (b *Batch) EachPath(ctx context.Context, read func(path string) error) {
	for _, path := range b.Paths {
		err := read(path)
		if errors.Is(err, ErrStop) || ctx.Err() != nil {
			return
		}
		b.Fail(err)
	}
}

// Read opens a file, passes it to read, and closes it.
func (o Opener) Read(ctx context.Context, path string, read func(*File) error) error {
	f, err := o.Open(ctx, path)
	if err != nil {
		return err
	}
	defer f.Close()
	return read(f)
}

// Fail adds a reason why not everything was done, unless it is nil.
func (b *Batch) Fail(err error) {
	if err != nil {
		b.failures = append(b.failures, err)
	}
}

// Err returns why not everything was done.
func (b *Batch) Err() error { return errors.Join(b.failures...) }
