//go:build !amd64

package prover

func hasVectors() bool { return false }

func gatherVectors(_, _ *uint64, _, _ int, _ uint64, _ *move, _ *laneMap) {
	panic("there is no vector code for this processor")
}
