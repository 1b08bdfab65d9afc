//go:build !linux

package memory

func adviseHugePages([]byte) {}

// AdviseRandom does nothing on this system.
func AdviseRandom([]byte) {}
