package region

// reply is a move that the defender could make, if its faces allow.
type reply struct {
	from, to set
	// kings must be kings, and men men, which the move then crowns.
	kings, men set
	// hit is the attacker's pieces that it jumps.
	hit set
	// block is that of the placement after it, and node, unless it is 0, the bit of the node there if nothing is taken.
	block, node int
}

func (r *reply) suits(men set) bool { return men&(r.kings|r.men) == r.men }

// faceChange says that a reply is legal with one of a defence's faces, and leads to one of the region's.
type faceChange struct{ before, after uint8 }

// faceChanges remembers those of one reply. They are the same in every node of a block.
type faceChanges struct {
	key, generation uint64
	changes         []faceChange
}

// defence works out the answers of nodes with the defender to move.
type defence struct {
	*Sets
	mine, theirs set
	army         *army
	// faces says, for each case to be answered, where the defender has men.
	faces []set
	// quiet and attacking are the replies that stay inside the region's placements, by whether they jump an enemy.
	quiet, attacking []reply
	// jumps has, with forced jumps, every chain that reaches an enemy, even if it leaves the region.
	jumps []reply

	chains     []chain
	scratch    tables
	open       []faceChange
	remembered [1 << 9]faceChanges
	generation uint64
}

func (d *defence) setBlock(mine set, faces []set) {
	d.mine, d.faces, d.army = mine, faces, d.armies[count(mine)]
	d.generation++
}

func (d *defence) setNode(theirs set) {
	d.theirs, d.quiet, d.attacking, d.jumps = theirs, d.quiet[:0], d.attacking[:0], d.jumps[:0]
	if d.army == nil {
		return
	}
	occupied := d.mine | theirs
	for rest := d.mine; rest != 0; rest &= rest - 1 {
		from, at := lowest(rest), first(rest)
		if from&d.home != 0 {
			d.quiet = d.add(d.quiet, reply{from: from, to: from, men: from})
		}
		for steps := (d.down[at] | d.up[at]) &^ occupied; steps != 0; steps &= steps - 1 {
			r := reply{from: from, to: lowest(steps)}
			if r.to&d.up[at] != 0 {
				r.kings = from
			}
			d.quiet = d.add(d.quiet, r)
		}
		if d.leaps[at]&^occupied == 0 {
			continue
		}
		d.chains = d.appendChains(d.chains[:0], at, occupied^from, occupied^from, 0)
		for _, c := range d.chains {
			r := reply{from: from, to: c.end, kings: from, men: c.over & d.mine, hit: c.over & theirs}
			if r.hit == 0 {
				d.quiet = d.add(d.quiet, r)
			} else if d.mayStop(c.end, theirs^r.hit, occupied^from) {
				d.attacking = d.add(d.attacking, r)
			}
			if d.forcedJumps && r.hit != 0 {
				d.jumps = append(d.jumps, r)
			}
		}
	}
}

func (d *defence) add(replies []reply, r reply) []reply {
	if r.block = int(d.army.blockOf[d.index.rank(d.mine^r.from|r.to)]); r.block >= 0 {
		return append(replies, r)
	}
	return replies
}

// answer sets some tables, for after the attacker has flipped some kings. Each is true for the attacker's
// faces against which the defender has a move to a held position. slots gives each face its table, or -1.
func (d *defence) answer(flipped set, slots []int16, answers tables) {
	clear(answers)
	words, mask := tableWords(count(d.theirs)), tableMask(count(d.theirs))
	for i := range d.quiet {
		r := &d.quiet[i]
		changes := d.changesOf(r, flipped)
		if len(d.jumps) > 0 {
			changes = d.keepIf(changes, func(face uint8) bool { return !d.mustJump(d.faces[face] | flipped) })
		}
		d.gather(r, d.theirs, changes, slots, answers)
	}
	for i := range d.attacking {
		r := &d.attacking[i]
		changes := d.keepIf(d.changesOf(r, flipped), func(face uint8) bool {
			return slots[face] >= 0 && !answers[int(slots[face])*words:][:words].isAll(mask)
		})
		// A piece that is jumped leaves the board if it is a man, and otherwise becomes one.
		for taken := r.hit; len(changes) > 0; taken = (taken - 1) & r.hit {
			if d.answerByJump(r, taken, changes, slots, answers); taken == 0 {
				break
			}
		}
	}
}

func (d *defence) keepIf(changes []faceChange, wanted func(face uint8) bool) []faceChange {
	d.open = d.open[:0]
	for _, change := range changes {
		if wanted(change.before) {
			d.open = append(d.open, change)
		}
	}
	return d.open
}

func (d *defence) changesOf(r *reply, flipped set) []faceChange {
	key := uint64(r.men) | uint64(flipped)<<MaxSquares | uint64(first(r.from)|first(r.to)<<5|first(r.kings|1<<31)<<10)<<(2*MaxSquares)
	known := &d.remembered[key*0x9e3779b97f4a7c15>>55]
	if known.key == key && known.generation == d.generation {
		return known.changes
	}
	known.key, known.generation, known.changes = key, d.generation, known.changes[:0]
	for before, men := range d.faces {
		if men |= flipped; !r.suits(men) {
			continue
		}
		if men &^= r.men; men&r.from != 0 {
			men ^= r.from ^ r.to
		}
		if after := d.army.faceOf[uint8(d.index.extract(men, d.mine^r.from|r.to))]; after >= 0 {
			known.changes = append(known.changes, faceChange{uint8(before), uint8(after)})
		}
	}
	return known.changes
}

func (d *defence) mustJump(men set) bool {
	for i := range d.jumps {
		if d.jumps[i].suits(men) {
			return true
		}
	}
	return false
}

func (d *defence) answerByJump(r *reply, taken set, changes []faceChange, slots []int16, answers tables) {
	t, left := d.scratch[:len(answers)], d.theirs^taken
	clear(t)
	if d.gather(r, left, changes, slots, t); t.isAll(0) {
		return
	}
	for rest := taken; rest != 0; rest &= rest - 1 {
		t.keep(count(left), true)
		t.move(count(left), below(left, lowest(rest)))
		left |= lowest(rest)
	}
	for rest := r.hit ^ taken; rest != 0; rest &= rest - 1 {
		t.unflip(below(d.theirs, lowest(rest)), false)
	}
	for i, word := range t {
		answers[i] |= word
	}
}

// repeaters, times a table of as many variables as its place, fills a word with copies of it.
var repeaters = [8]uint64{1<<64 - 1, 0x5555555555555555, 0x1111111111111111, 0x0101010101010101, 0x0001000100010001, 0x0000000100000001, 1}

// gather adds to each face's table the held one after a reply that leaves some attackers.
// If those are fewer than before, the tables do not depend on their last variables.
func (d *defence) gather(r *reply, left set, changes []faceChange, slots []int16, into tables) {
	if len(changes) == 0 {
		return
	}
	n, words, mask := count(left), tableWords(count(d.theirs)), tableMask(count(d.theirs))
	c := d.slices[count(d.mine)][n]
	if n == 0 || d.hopeful && count(d.mine)-n > d.Defenders-d.Attackers {
		for _, change := range changes {
			for slot, j := int(slots[change.before]), 0; slot >= 0 && j < words; j++ {
				into[slot*words+j] = mask
			}
		}
		return
	} else if c == nil {
		return
	}
	if r.node == 0 && left == d.theirs {
		r.node = d.nodeAt(c, r.block, d.mine^r.from|r.to, left)
	}
	node, held := uint(r.node), c.words
	if left != d.theirs {
		node = uint(d.nodeAt(c, r.block, d.mine^r.from|r.to, left))
	}
	if words == 1 {
		own, repeater := tableMask(n), repeaters[n&7]&mask
		for _, change := range changes {
			if slot, bit := slots[change.before], node+uint(change.after)<<(n&63); slot >= 0 {
				into[slot] |= held[bit/64] >> (bit & 63) & own * repeater
			}
		}
		return
	}
	own, repeater, last := tableMask(n), repeaters[min(n, wordVariables)], uint(tableWords(n)-1)
	for _, change := range changes {
		slot, bit := int(slots[change.before]), node+uint(change.after)<<(n&63)
		switch {
		case slot < 0:
		case n == MaxPieces:
			to, from := (*[4]uint64)(into[4*slot:]), (*[4]uint64)(held[bit/64:])
			to[0], to[1], to[2], to[3] = to[0]|from[0], to[1]|from[1], to[2]|from[2], to[3]|from[3]
		default:
			even, odd := held[bit/64]>>(bit&63)&own*repeater, held[bit/64+last]>>(bit&63)&own*repeater
			for j := slot * words; j < (slot+1)*words; j += 2 {
				into[j], into[j+1] = into[j]|even, into[j+1]|odd
			}
		}
	}
}
