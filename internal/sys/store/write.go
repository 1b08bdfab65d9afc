// Package store is the one way to write an output: locked against other processes,
// atomically, and never over a file of another kind. It also frames binary formats, so
// that a damaged or foreign file is never trusted.
//
// Lock files and temporary files are hidden, and their names are fixed. So those that a
// killed process leaves are removed by the next one to lock or write the same output.
// That, and Windows, is why the rename is done here and not by google/renameio.
package store

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// WriteFile replaces a file atomically with what write produces: after a crash or an
// error there is the whole old file or the whole new one. It follows a symbolic link and
// keeps the file's permissions. It waits a little for another WriteFile of the same path,
// and then fails with ErrLocked. It takes no notice of Lock, which the caller may hold.
//
// It replaces any regular file. Where the user names the path, use Kind.Write or WriteNew.
func WriteFile(path string, write func(io.Writer) error) error {
	return writeAtomically(path, checkWritable, write)
}

// WriteNew is WriteFile for a file that must not exist yet.
func WriteNew(path string, write func(io.Writer) error) error {
	return writeAtomically(path, CheckNew, write)
}

// CheckNew returns the error that WriteNew would give for the path, so that it can be had before the work.
func CheckNew(path string) error {
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s exists, and is not overwritten; name another file", path)
	}
	return checkWritable(path)
}

// Kind is a kind of file, which may replace only a file of the same kind.
type Kind struct {
	// Name is for messages.
	Name string
	// Matches tells the kind from a file's first 1,024 bytes, or all of a shorter one.
	Matches func(head []byte) bool
}

const headSize = 1024

// Write is WriteFile, but does not replace a file of another kind.
func (k Kind) Write(path string, write func(io.Writer) error) error {
	return writeAtomically(path, k.Check, write)
}

// Check returns the error that Write would give for the path, so that it can be had before the work.
func (k Kind) Check(path string) error {
	if err := checkWritable(path); err != nil {
		return err
	}
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer file.Close()
	head, err := io.ReadAll(io.LimitReader(file, headSize))
	if err == nil && !k.Matches(head) {
		return fmt.Errorf("%s exists and is not a %s, so it is not overwritten; name another file", path, k.Name)
	}
	return err
}

// checkWritable accepts a regular file, or a new name in a folder that exists.
// Renaming over anything else, such as /dev/null, would destroy it.
func checkWritable(path string) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if _, err = os.Stat(filepath.Dir(path)); errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("cannot write %s: there is no folder %s", path, filepath.Dir(path))
		}
	case err == nil && !info.Mode().IsRegular():
		return fmt.Errorf("cannot write %s: it is not a regular file", path)
	}
	return writeError(path, err)
}

func writeAtomically(path string, check func(path string) error, write func(io.Writer) error) error {
	if err := check(path); err != nil {
		return err
	}
	target := resolve(path)
	temporary := sibling(target, temporarySuffix)
	unlock, err := waitForLock(temporary + temporaryLockSuffix)
	if err != nil {
		return writeError(path, err)
	}
	defer unlock()
	if err = writeTemporary(temporary, target, write); err != nil {
		err = writeError(path, err)
	} else if err = check(path); err == nil { // Again, since a long write gives a file time to appear.
		err = writeError(path, os.Rename(temporary, target))
	}
	if err != nil {
		_ = os.Remove(temporary)
		return err
	}
	syncFolder(filepath.Dir(target))
	return nil
}

func writeTemporary(temporary, target string, write func(io.Writer) error) error {
	_ = os.Remove(temporary) // What a killed process left. If it stays, O_EXCL reports it.
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if old, err := os.Stat(target); err == nil {
		_ = file.Chmod(old.Mode().Perm()) // Not every file system has permissions.
	}
	out := bufio.NewWriterSize(file, 1<<16)
	return cmp.Or(write(out), out.Flush(), file.Sync(), file.Close())
}

// syncFolder makes a rename survive a power cut, where the system can sync a folder: Windows cannot.
func syncFolder(dir string) {
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}

// writeError names the user's path in place of a temporary file's or a lock file's.
func writeError(path string, err error) error {
	if err == nil {
		return nil
	}
	if onFile, ok := errors.AsType[*fs.PathError](err); ok && (onFile.Path == path || IsScratch(onFile.Path)) {
		err = onFile.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
