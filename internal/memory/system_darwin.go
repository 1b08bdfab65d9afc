package memory

import "golang.org/x/sys/unix"

// Available returns the machine's memory in bytes, or 0 if that is unknown.
func Available() int {
	size, err := unix.SysctlUint64("hw.memsize")
	if err != nil {
		return 0
	}
	return int(size)
}

func adviseHugePages([]byte) {}
