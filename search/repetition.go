package search

import (
	"slices"

	"github.com/cubist-engine/cubist/internal/board/game"
)

// keyHistory holds the keys of the positions before the current one, in the game and
// then in the search.
type keyHistory struct {
	length int
	keys   [game.HalfmoveLimit + maxPly + 1]uint64
	// seen counts the keys by their low bits, which spares most nodes the scan.
	seen [keyFilterSize]uint16
}

const keyFilterSize = 1 << 11

func (h *keyHistory) reset(earlier []uint64) {
	for h.length > 0 {
		h.pop()
	}
	for _, key := range earlier {
		h.push(key)
	}
}

func (h *keyHistory) push(key uint64) {
	h.keys[h.length] = key
	h.length++
	h.seen[key%keyFilterSize]++
}

func (h *keyHistory) pop() {
	h.length--
	h.seen[h.keys[h.length]%keyFilterSize]--
}

// repeats reports whether a position is as good as drawn by repetition. Once is
// enough inside the search, since what was best once is best again. A position
// from the game itself must have occurred twice.
func (h *keyHistory) repeats(p *frame) bool {
	key, inGame := p.facts.Key, false
	for back := 2; back <= min(int(p.facts.HalfmoveClock), p.pliesFromNull); back += 2 {
		if h.keys[h.length-back] != key {
			continue
		}
		if back < p.ply || inGame {
			return true
		}
		inGame = true
	}
	return false
}

// canRepeat is upcoming-repetition detection: it reports whether a move returns to a position
// of the search. Only where the opponent's moves since then cancel out need any be generated.
func (w *worker) canRepeat(p *frame) bool {
	reach := min(int(p.facts.HalfmoveClock), p.pliesFromNull, p.ply-1)
	if reach < 3 {
		return false
	}
	keys := w.keys.keys[w.keys.length-reach : w.keys.length]
	opponent := p.facts.Key ^ keys[reach-1]
	for at := reach - 3; at >= 0; at -= 2 {
		opponent ^= keys[at+1] ^ keys[at]
		if opponent != 0 {
			continue
		}
		p.list.Len = 0
		w.board.Quiet(&p.list)
		for _, scored := range p.list.All() {
			if w.board.KeyAfter(scored.Move()) == keys[at] {
				return true
			}
		}
	}
	return false
}

// gameHasRepeated reports whether some position, up to the root, has occurred twice.
func (h *keyHistory) gameHasRepeated(root uint64) bool {
	for i, key := range h.keys[:h.length] {
		if key == root || slices.Contains(h.keys[:i], key) {
			return true
		}
	}
	return false
}
