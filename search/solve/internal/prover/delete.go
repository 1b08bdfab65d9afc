package prover

import (
	"cmp"
	"slices"
	"sync/atomic"
)

// solving is the work on one slice that its threads share.
type solving struct {
	compiler
	slice *slice
	// pending marks the blocks whose answers may have shrunk, and visited those that have been swept.
	pending []atomic.Bool
	visited []bool
	// deleted has the bits that each block has lost in this sweep, unless there was no room for it all.
	deleted [][]int
	room    atomic.Int64
}

// sweeper is one thread's part in solving a slice. For a block it finds what
// cannot be answered, and deletes each position from which the attacker can get there.
//
// A thread writes only to the block in hand. It reads others while they change; but bits are only
// ever cleared, and a block is looked at again after any change, so the result is always the same.
type sweeper struct {
	*solving
	moves *moveCache
	// whole is the defence of the block's placement, and reduced that of what is left if the attacker takes men.
	whole, reduced defence
	attacks        attacks
	mine           set
	// faces is where the men stand for each of the slice's faces, and unchanged leads from each to itself.
	faces     []set
	unchanged []faceChange
	// answered is for the slice's faces, and answeredOutside for outside, which a jump leads to and the slice does not have.
	answered, answeredOutside rows
	outside                   []set
	toInside, toOutside       []faceChange
	lost, mustJump            rows
}

func (s *solving) newSweeper() *sweeper {
	moves := &moveCache{compiler: &s.compiler}
	w := &sweeper{solving: s, moves: moves, whole: defence{moveCache: moves}, reduced: defence{moveCache: moves}}
	for face := range s.slice.faces {
		w.unchanged = append(w.unchanged, faceChange{uint8(face), uint8(face)})
	}
	return w
}

// sweepBlock deletes what a block has lost since it was last swept.
func (w *sweeper) sweepBlock(block int) {
	w.mine, w.faces = w.slice.placements[block], w.faces[:0]
	for _, men := range w.slice.faces {
		w.faces = append(w.faces, deposit(men, w.mine))
	}
	w.whole.setPlacement(w.mine)
	w.whole.answer(w.faces, &w.answered)
	w.listAttacks(&w.attacks, w.mine)
	w.findLostByQuietMoves()
	slices.SortFunc(w.attacks.jumping, func(a, b attack) int { return cmp.Compare(a.hit, b.hit) })
	for rest := w.attacks.jumping; len(rest) > 0; {
		same := 1
		for same < len(rest) && rest[same].hit == rest[0].hit {
			same++
		}
		// Taking a man leads to a finished slice, so that needs looking at only once.
		for taken := range subsets(rest[0].hit) {
			if taken == 0 || !w.visited[block] {
				w.findLostByJumps(rest[:same], taken)
			}
		}
		rest = rest[same:]
	}
	w.visited[block] = true
	if w.room.Load() >= 0 {
		w.listDeletions(block)
	}
	if held := w.slice.block(block); held.remove(&w.lost) {
		w.markPredecessors()
	}
}

func (w *sweeper) findLostByQuietMoves() {
	w.lost.reset(len(w.faces), w.slice.rowWords)
	for _, e := range w.attacks.quiet {
		w.lost.gather(&w.answered, clearBits, w.moves.move(e, w.mine, w.mine), w.unchanged)
	}
	if len(w.attacks.obligations) == 0 {
		return
	}
	w.mustJump.reset(len(w.faces), w.slice.rowWords)
	for _, e := range w.attacks.obligations {
		w.mustJump.gather(&rows{}, clearBits, w.moves.move(e, w.mine, w.mine), w.unchanged)
	}
	w.lost.remove(&w.mustJump)
}

// findLostByJumps deals with chains over the same pieces of the defender, for the faces with which they take certain of them.
func (w *sweeper) findLostByJumps(chains []attack, taken set) {
	hit, d := chains[0].hit, &w.whole
	w.outside = w.outside[:0]
	w.toInside = w.toInside[:0]
	w.toOutside = w.toOutside[:0]
	for face, men := range w.faces {
		if men&hit != taken {
			continue
		}
		if after := w.slice.faceOf[uint8(w.index.extract(men^hit, w.mine))]; after >= 0 && taken == 0 {
			w.toInside = append(w.toInside, faceChange{uint8(face), uint8(after)})
		} else {
			w.toOutside = append(w.toOutside, faceChange{uint8(face), uint8(len(w.outside))})
			w.outside = append(w.outside, men^hit)
		}
	}
	if len(w.outside) > 0 {
		if taken != 0 {
			d = &w.reduced
			d.setPlacement(w.mine ^ taken)
		}
		d.answer(w.outside, &w.answeredOutside)
	} else if len(w.toInside) == 0 {
		return
	}
	for _, c := range chains {
		move := w.moves.move(c.effect, w.mine, d.mine)
		w.lost.gather(&w.answered, clearBits, move, w.toInside)
		w.lost.gather(&w.answeredOutside, clearBits, move, w.toOutside)
	}
}

// markPredecessors makes pending each block from which the defender could move to the one in hand.
func (w *sweeper) markPredecessors() {
	w.mark(w.mine)
	// The squares of a move can always be gone through backwards.
	for _, list := range [][]reply{w.whole.replies.quiet, w.whole.replies.attacking, w.whole.replies.obligations} {
		for _, r := range list {
			w.mark(w.mine ^ r.from | r.to)
		}
	}
}

func (w *sweeper) mark(mine set) {
	if block := w.slice.blockOf[w.index.rank(mine)]; block >= 0 {
		w.pending[block].Store(true)
	}
}
