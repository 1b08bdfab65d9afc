package prover

import "golang.org/x/sys/cpu"

func hasVectors() bool { return cpu.X86.HasAVX512VBMI }

// gatherVectors is gatherPortably for fragments whose bytes start where they like. There is at least one, and before has a stride of 1 or 8.
//
//go:noescape
func gatherVectors(before, after *uint64, beforeStride, afterStride int, which uint64, move *move, m *laneMap)
