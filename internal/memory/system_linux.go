package memory

import (
	"os"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// Available returns the bytes that can be had without swapping or passing a
// container's limit, or 0 if that is unknown.
func Available() int {
	spare := readNumber("/proc/meminfo", "MemAvailable:") << 10
	if limit := readNumber("/sys/fs/cgroup/memory.max", ""); limit > 0 {
		return min(spare, limit)
	}
	return spare
}

// readNumber returns the number after a label in a file, or 0.
func readNumber(path, label string) int {
	text, err := os.ReadFile(path)
	if err != nil {
		return 0
	}
	_, rest, _ := strings.Cut(string(text), label)
	for field := range strings.FieldsSeq(rest) {
		n, _ := strconv.Atoi(field) // "max" means no limit
		return n
	}
	return 0
}

func adviseHugePages(block []byte) {
	_ = unix.Madvise(block, unix.MADV_HUGEPAGE) // without them the table is only slower
}
