package prover

// These serve the test against the tablebases, which cannot be in this package since they import it.
var (
	ProveForTest = prove
	EachInRegion = eachInRegion
)
