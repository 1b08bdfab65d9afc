//go:build !linux && !darwin

package memory

// Available returns 0, for unknown: here the system itself refuses what it lacks.
func Available() int { return 0 }

func adviseHugePages([]byte) {}
