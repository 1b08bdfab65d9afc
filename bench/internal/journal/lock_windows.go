package journal

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

// isTaken locks a file until it is closed, or reports that another process has.
// The lock is on a byte far past the end, so that viewers can still read the games.
func isTaken(file *os.File) bool {
	const flags = windows.LOCKFILE_EXCLUSIVE_LOCK | windows.LOCKFILE_FAIL_IMMEDIATELY
	err := windows.LockFileEx(windows.Handle(file.Fd()), flags, 0, 1, 0, &windows.Overlapped{OffsetHigh: 1 << 30})
	return errors.Is(err, windows.ERROR_LOCK_VIOLATION)
}
