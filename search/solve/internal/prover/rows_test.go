package prover

import (
	"math/rand/v2"
	"testing"
)

func (r *rows) has(face, bit int) bool { return r.words[r.wordOf(face, bit/64)]>>(bit%64)&1 != 0 }

func TestGatherCarriesEachBitBackAsItsMoveSays(t *testing.T) {
	const rowWords = 700
	random := rand.New(rand.NewPCG(5, 6))
	for round := range 120 {
		// Bits near each other share fragments, and those far apart need some that only fill the gap.
		b, leadsTo := fragmentBuilder{vectors: round%2 == 0 && hasVectors()}, map[int]int{}
		for range 1 + random.IntN(8) {
			from, to := random.IntN(64*rowWords-300), random.IntN(64*rowWords-300)
			for range 100 {
				if before := from + random.IntN(300); leadsTo[before] == 0 {
					leadsTo[before] = to + 1 + random.IntN(299)
					b.add(before, leadsTo[before])
				}
			}
		}
		faces, which := 1+random.IntN(18), []uint64{setBits, clearBits}[random.IntN(2)]
		before, after := rows{}, rows{faces: 1 + random.IntN(18), rowWords: rowWords}
		for range after.faces * rowWords {
			after.words = append(after.words, random.Uint64())
		}
		before.reset(faces, rowWords)
		var changes []faceChange
		for face := range faces {
			if random.IntN(4) > 0 {
				changes = append(changes, faceChange{uint8(face), uint8(random.IntN(after.faces))})
			}
		}
		before.gather(&after, which, b.finish(), changes)
		for _, change := range changes {
			for from, to := range leadsTo {
				if want := after.has(int(change.after), to) == (which == setBits); before.has(int(change.before), from) != want {
					t.Fatalf("round %d: bit %d of face %d should be %v", round, from, change.before, want)
				}
				before.words[before.wordOf(int(change.before), from/64)] &^= 1 << (from % 64)
			}
		}
		if stray := (&slice{words: before.words}).countHeld(); stray > 0 {
			t.Fatalf("round %d: %d other bits are set", round, stray)
		}
	}
}
