package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// ErrLocked is the cause of an error when two runs have one output.
var ErrLocked = errors.New("it is in use by another process; wait for that to end, or name another output")

const (
	scratchMark     = ".cubist-"
	lockSuffix      = scratchMark + "lock"
	temporarySuffix = scratchMark + "tmp"
	// temporaryLockSuffix is added to a temporary file's name. The file cannot be its own
	// lock, since Windows neither renames an open file nor lets a locked one be written.
	temporaryLockSuffix = ".lock"
	// maxStem leaves room for a suffix within the 255 bytes that a file's name may have.
	maxStem = 200
)

// Lock takes an exclusive lock on an output for a whole run, or fails at once with
// ErrLocked. The system drops the lock if the process dies. Calling unlock twice is harmless.
//
// A file need not exist yet, and is locked by a hidden file beside it. A folder must be
// made first, and is locked by a hidden file inside it: see IsScratch.
func Lock(path string) (unlock func(), err error) {
	target := resolve(path)
	name := sibling(target, lockSuffix)
	if info, statErr := os.Stat(target); statErr == nil && info.IsDir() {
		name = filepath.Join(target, lockSuffix)
	} else if err := checkWritable(path); err != nil {
		return nil, err
	}
	if unlock, err = lockFile(name); err != nil {
		return nil, writeError(path, err)
	}
	removeAbandoned(filepath.Dir(name))
	return unlock, nil
}

// ClearLock removes what a run on a file has left behind, if it was killed when its work was already done.
func ClearLock(path string) {
	if _, err := os.Stat(sibling(resolve(path), lockSuffix)); err != nil {
		return
	}
	if unlock, err := Lock(path); err == nil {
		unlock()
	}
}

// removeAbandoned removes from a folder the temporary files whose writers were killed.
func removeAbandoned(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		name := filepath.Join(dir, entry.Name())
		if !IsScratch(name) || !strings.HasSuffix(name, temporarySuffix+temporaryLockSuffix) {
			continue
		}
		if unlock, err := lockFile(name); err == nil {
			_ = os.Remove(strings.TrimSuffix(name, temporaryLockSuffix))
			unlock()
		}
	}
}

// IsScratch reports whether a file is a lock file or a temporary file of this package.
func IsScratch(path string) bool {
	name := filepath.Base(path)
	return strings.HasPrefix(name, ".") && strings.Contains(name, scratchMark)
}

// resolve follows symbolic links, so that two names of one file share a lock.
func resolve(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// sibling returns the name of a hidden file beside path.
func sibling(path, suffix string) string {
	dir, name := filepath.Split(path)
	if len(name) > maxStem {
		name = DigestOf([]byte(name))
	}
	return dir + "." + name + suffix
}

// waitForLock is lockFile for a lock that is held only briefly.
func waitForLock(name string) (unlock func(), err error) {
	const timeout, interval = 2 * time.Second, 5 * time.Millisecond
	for deadline := time.Now().Add(timeout); ; time.Sleep(interval) {
		if unlock, err = lockFile(name); !errors.Is(err, ErrLocked) || time.Now().After(deadline) {
			return unlock, err
		}
	}
}

// lockFile creates and locks a file, which unlock removes.
func lockFile(name string) (unlock func(), err error) {
	for {
		lock := flock.New(name, flock.SetPermissions(0o666))
		locked, err := lock.TryLock()
		switch {
		case errors.Is(err, errors.ErrUnsupported):
			// A file system without locks can still be written to.
			return func() { _ = os.Remove(name) }, nil
		case err != nil:
			return nil, err
		case !locked:
			return nil, ErrLocked
		}
		// The last holder may have removed the file between our opening and locking it.
		held, heldErr := lock.Stat()
		current, err := os.Stat(name)
		if heldErr == nil && err == nil && os.SameFile(held, current) {
			return func() { release(lock) }, nil
		}
		_ = lock.Unlock()
		if heldErr != nil || err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, errors.Join(heldErr, err)
		}
	}
}

// release removes a lock file, but never from under its next holder. On Unix that means
// removing it while it is held. Windows removes only a file that nobody has open.
func release(lock *flock.Flock) {
	switch {
	case !lock.Locked():
	case runtime.GOOS == "windows":
		_ = lock.Unlock()
		_ = os.Remove(lock.Path())
	default:
		_ = os.Remove(lock.Path())
		_ = lock.Unlock()
	}
}
