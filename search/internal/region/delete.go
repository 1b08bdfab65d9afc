package region

import (
	"math/bits"
	"sync/atomic"
)

// sweeper is one thread's part in solving a slice. It works backwards: for a node with the
// defender to move it finds what cannot be answered, and deletes each position that leads there.
//
// The attacker's moves leave the defender's placement alone, so a thread writes only to the
// block in hand. It reads others while they change; but bits are only ever cleared, and
// a node is looked at again after any change, so the result is always the same.
type sweeper struct {
	*solving
	// node is the node in hand, and afterCapture what is left of it if the attacker takes a man.
	node, afterCapture defence
	block              int
	mine               set
	// faces is where the men stand for each of the slice's faces, and allFaces their numbers.
	faces    []set
	allFaces []int16
	// changed marks the block's nodes that have lost a position.
	changed []bool

	// alive is the faces that a jump could still delete something of, and slots each face's place among them.
	alive, slots               []int16
	unanswered, lost, mustJump tables
	legal                      tables
	chains, otherChains        []chain
}

func (s *solving) newSweeper() *sweeper {
	room := func() tables { return make(tables, len(s.slice.faces)*s.tableWords) }
	w := &sweeper{
		slots:   make([]int16, len(s.slice.faces)),
		solving: s, node: defence{Sets: s.Sets, scratch: room()}, afterCapture: defence{Sets: s.Sets, scratch: room()},
		changed: make([]bool, s.slice.nodes), unanswered: room(), lost: room(), mustJump: make(tables, s.tableWords), legal: make(tables, s.tableWords),
	}
	for face := range s.slice.faces {
		w.allFaces = append(w.allFaces, int16(face))
	}
	return w
}

// sweepBlock deals with a block's pending nodes, and returns how many there were.
func (w *sweeper) sweepBlock(block int) (nodes int) {
	w.block, w.mine, w.faces = block, w.slice.placements[block], w.faces[:0]
	for _, men := range w.slice.faces {
		w.faces = append(w.faces, deposit(men, w.mine))
	}
	w.node.setBlock(w.mine, w.faces)
	for i := range w.pendingWords {
		word := &w.pending[block*w.pendingWords+i]
		if word.Load() == 0 {
			continue
		}
		for marks := word.Swap(0); marks != 0; marks &= marks - 1 {
			w.sweepNode(64*i + bits.TrailingZeros64(marks))
			nodes++
		}
	}
	for node, changed := range w.changed {
		if changed {
			w.markPredecessors(deposit(w.attackerPlacements[node], ^w.mine))
			w.changed[node] = false
		}
	}
	return nodes
}

func (w *sweeper) sweepNode(node int) {
	theirs := deposit(w.attackerPlacements[node], ^w.mine)
	w.node.setNode(theirs)
	w.node.answer(0, w.allFaces, w.unanswered)
	total := uint32(1)
	for i, word := range w.unanswered {
		w.unanswered[i] = word ^ w.tableMask
		total += uint32(bits.OnesCount64(w.unanswered[i]))
	}
	// What is unanswered only grows, so an equal count is an equal set.
	last := &w.unansweredCounts[w.block*w.slice.nodes+node]
	firstVisit, grown := *last == 0, total > max(*last, 1)
	*last = total

	occupied := w.mine | theirs
	for rest, piece := theirs, 0; rest != 0; rest, piece = rest&(rest-1), piece+1 {
		to, at := lowest(rest), first(rest)
		if grown {
			w.undoSteps(theirs, to, piece)
		}
		if w.leaps[at]&^occupied == 0 {
			continue
		}
		w.chains = w.appendChains(w.chains[:0], at, occupied^to, occupied^to, 0)
		for _, c := range w.chains {
			switch hit := c.over & w.mine; {
			case hit == 0 && grown:
				copy(w.lost, w.unanswered)
				w.undoJump(w.lost, w.allFaces, theirs, to, c)
			case hit != 0 && w.mayStop(to, w.mine^hit, occupied^to):
				w.undoAttack(theirs, to, c, firstVisit)
			}
		}
	}
}

// undoSteps deletes what leads to an unanswered position by a piece's step, or by its crowning.
func (w *sweeper) undoSteps(theirs, to set, piece int) {
	at, lost := first(to), w.lost
	if to&w.farHome != 0 {
		copy(lost, w.unanswered)
		lost.unflip(piece, true)
		w.delete(lost, w.allFaces, theirs, false)
	}
	for steps := (w.down[at] | w.up[at]) &^ (w.mine | theirs); steps != 0; steps &= steps - 1 {
		from := lowest(steps)
		if copy(lost, w.unanswered); from&w.up[at] != 0 {
			lost.keep(piece, false)
		}
		lost.move(piece, below(theirs^to, from))
		w.delete(lost, w.allFaces, theirs^to^from, false)
	}
}

// undoAttack deals with a chain that jumps some of the defender's pieces. Where it takes a
// man it leads to a finished slice, so that needs doing only once.
func (w *sweeper) undoAttack(theirs, to set, c chain, withCaptures bool) {
	hit, before := c.over&w.mine, w.nodeAt(w.slice, w.block, w.mine, theirs^to|c.end)
	w.findLegal(theirs^to|c.end, c.end, c.over)
	w.alive = w.alive[:0]
	for face, men := range w.faces {
		w.slots[face] = -1
		switch taken := men & hit; {
		case taken != 0 && !withCaptures || w.isDeleted(before, face):
		case taken == 0:
			w.slots[face], w.alive = int16(len(w.alive)), append(w.alive, int16(face))
		default:
			w.afterCapture.setBlock(w.mine^taken, append(w.afterCapture.faces[:0], men^hit))
			w.afterCapture.setNode(theirs)
			w.undoJump(w.unansweredIn(&w.afterCapture, 0, w.allFaces, 1), w.allFaces[face:face+1], theirs, to, c)
		}
	}
	if len(w.alive) > 0 {
		w.undoJump(w.unansweredIn(&w.node, hit, w.slots, len(w.alive)), w.alive, theirs, to, c)
	}
}

func (w *sweeper) unansweredIn(d *defence, flipped set, slots []int16, faces int) tables {
	lost := w.lost[:faces*w.tableWords]
	d.answer(flipped, slots, lost)
	for i := range lost {
		lost[i] ^= w.tableMask
	}
	return lost
}

// undoJump deletes what leads to some lost positions by a chain, which is given from its end back to its start.
func (w *sweeper) undoJump(lost tables, faces []int16, theirs, to set, c chain) {
	if lost.isAll(0) {
		return
	}
	lost.keep(below(theirs, to), false)
	for rescued := c.over & theirs; rescued != 0; rescued &= rescued - 1 {
		lost.unflip(below(theirs, lowest(rescued)), true)
	}
	lost.move(below(theirs, to), below(theirs^to, c.end))
	w.delete(lost, faces, theirs^to|c.end, c.over&w.mine != 0)
}

// findLegal finds the attacker's faces with which one of its pieces can jump some others.
func (w *sweeper) findLegal(theirs, from, over set) {
	for i := range w.legal {
		w.legal[i] = w.tableMask
	}
	w.legal.keep(below(theirs, from), false)
	for rescued := over & theirs; rescued != 0; rescued &= rescued - 1 {
		w.legal.keep(below(theirs, lowest(rescued)), true)
	}
}

// isDeleted reports whether a face has no position left in which the jump is legal.
func (w *sweeper) isDeleted(node, face int) bool {
	bit, left := node+face<<(w.slice.attackers&63), uint64(0)
	for i, legal := range w.legal {
		left |= w.slice.words[bit/64+i] >> (bit & 63) & legal
	}
	return left == 0
}

// delete takes out of a node's tables the positions that are lost by a move, if the rule for jumps allows it.
func (w *sweeper) delete(lost tables, faces []int16, theirs set, jumpsEnemy bool) {
	if w.forcedJumps && !jumpsEnemy {
		w.findMustJump(theirs)
		for i := range lost {
			lost[i] &^= w.mustJump[i&(w.tableWords-1)]
		}
	}
	c, node := w.slice, w.index.rank(w.index.extract(theirs, ^w.mine))
	start := 64*w.block*c.blockWords + node*len(c.faces)<<(c.attackers&63)
	var deleted uint64
	switch {
	case c.attackers < wordVariables:
		for i, face := range faces {
			bit := start + int(face)<<(c.attackers&63)
			gone := c.words[bit/64] & (lost[i] << (bit & 63))
			c.words[bit/64], deleted = c.words[bit/64]^gone, deleted|gone
		}
	case len(faces) == len(c.faces):
		deleted = remove(c.words[start/64:], lost)
	default:
		for i, face := range faces {
			deleted |= remove(c.words[start/64+int(face)*w.tableWords:], lost[i*w.tableWords:][:w.tableWords])
		}
	}
	if deleted != 0 {
		w.changed[node] = true
	}
}

func remove(held []uint64, lost tables) (deleted uint64) {
	held = held[:len(lost)]
	for i, word := range lost {
		deleted |= held[i] & word
		held[i] &^= word
	}
	return deleted
}

// findMustJump finds the attacker's faces with which it can jump an enemy.
func (w *sweeper) findMustJump(theirs set) {
	clear(w.mustJump)
	occupied := w.mine | theirs
	for rest := theirs; rest != 0; rest &= rest - 1 {
		w.otherChains = w.appendChains(w.otherChains[:0], first(rest), occupied, occupied^lowest(rest), 0)
		for _, c := range w.otherChains {
			if c.over&w.mine == 0 {
				continue
			}
			w.findLegal(theirs, lowest(rest), c.over)
			for i, word := range w.legal {
				w.mustJump[i] |= word
			}
		}
	}
}

// markPredecessors makes pending each node from which the defender could move to one of this block's.
func (w *sweeper) markPredecessors(theirs set) {
	occupied := w.mine | theirs
	w.mark(w.mine, theirs)
	for rest := w.mine; rest != 0; rest &= rest - 1 {
		to, at := lowest(rest), first(rest)
		origins := (w.down[at] | w.up[at]) &^ occupied
		w.chains = w.appendChains(w.chains[:0], at, occupied^to, occupied^to, 0)
		for _, c := range w.chains {
			origins |= c.end
		}
		for ; origins != 0; origins &= origins - 1 {
			w.mark(w.mine^to|lowest(origins), theirs)
		}
	}
}

func (w *sweeper) mark(mine, theirs set) {
	if block := int(w.slice.blockOf[w.index.rank(mine)]); block >= 0 {
		node := w.index.rank(w.index.extract(theirs, ^mine))
		w.pending[block*w.pendingWords+node/64].Or(1 << (node & 63))
	}
}

// solving is the work on one slice that its threads share.
type solving struct {
	*Sets
	slice              *slice
	tableWords         int
	tableMask          uint64
	attackerPlacements []set
	// pending has a bit for each node whose answers may have shrunk, in pendingWords for each block.
	pending      []atomic.Uint64
	pendingWords int
	// unansweredCounts is 0 for a node not yet visited, and then one more than its unanswered positions.
	unansweredCounts []uint32
}
