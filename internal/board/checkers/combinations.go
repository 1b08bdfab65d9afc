package checkers

import "math/bits"

// Combinations lists the k-element subsets of n bits in rising order, which is that of their ranks.
func Combinations(n, k int) []uint32 {
	count := 1
	for i := range k {
		count = count * (n - i) / (i + 1)
	}
	all := make([]uint32, count)
	set := uint64(1)<<k - 1
	for i := range all {
		all[i] = uint32(set)
		ripple := set + set&-set
		set = ripple | (set^ripple)>>2>>bits.TrailingZeros64(set)
	}
	return all
}
