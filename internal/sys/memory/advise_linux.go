package memory

import "golang.org/x/sys/unix"

func adviseHugePages(block []byte) {
	_ = unix.Madvise(block, unix.MADV_HUGEPAGE) // without them the block is only slower
}

// AdviseRandom says that a mapped file is read at scattered places, so that the system does not read ahead of each.
func AdviseRandom(mapped []byte) {
	_ = unix.Madvise(mapped, unix.MADV_RANDOM) // without it a read is only slower
}
