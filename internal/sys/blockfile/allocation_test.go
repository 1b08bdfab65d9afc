// The race detector empties the decoder's pools at random.

//go:build !race

package blockfile

import "testing"

func TestReadingDoesNotAllocate(t *testing.T) {
	for _, compressed := range []bool{false, true} {
		s := newSample(t, compressed, 2*CacheBlocks*64)
		file, err := s.open(t, s.stored)
		if err != nil {
			t.Fatal(err)
		}
		// A garbage collection may empty those pools too, and cost a few.
		if allocations := testing.AllocsPerRun(2, func() { s.mustNotMislead(t, file) }); allocations > 10 {
			t.Errorf("%v allocations in reading %d blocks", allocations, file.blocks())
		}
	}
}
