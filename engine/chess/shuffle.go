package chess

import "strings"

// ShuffledFEN returns a Chess960 start position by its standard number, modulo
// 960. Number 518 is the orthodox one.
func ShuffledFEN(n uint64) string {
	rank := []byte("........")
	rank[n%4*2+1], rank[n/4%4*2] = 'b', 'b'
	// place puts a piece on one of the squares that are still free.
	place := func(letter byte, free uint64) {
		for file := range rank {
			if rank[file] == '.' {
				free--
				if free == ^uint64(0) {
					rank[file] = letter
				}
			}
		}
	}
	place('q', n/16%6)
	knights := [10][2]uint64{{0, 1}, {0, 2}, {0, 3}, {0, 4}, {1, 2}, {1, 3}, {1, 4}, {2, 3}, {2, 4}, {3, 4}}[n/96%10]
	place('n', knights[1])
	place('n', knights[0])
	for _, letter := range []byte("rkr") {
		place(letter, 0)
	}
	return string(rank) + "/pppppppp/8/8/8/8/PPPPPPPP/" + strings.ToUpper(string(rank)) + " w KQkq - 0 1"
}
