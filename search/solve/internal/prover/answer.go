package prover

// defence works out which positions with the defender to move have an answer.
type defence struct {
	*moveCache
	mine    set
	replies replies
	// faces says, for each row to be answered, where the defender has men.
	faces     []set
	fewestMen int
	changes   []faceChange
	mustJump  rows
}

func (d *defence) setPlacement(mine set) {
	d.mine = mine
	d.listReplies(&d.replies, mine)
}

// answer makes a row for each of some faces, of the positions from which the defender has a move to a held one.
func (d *defence) answer(faces []set, answered *rows) {
	d.faces, d.fewestMen = faces, MaxPieces
	for _, men := range faces {
		d.fewestMen = min(d.fewestMen, count(men))
	}
	answered.reset(len(faces), d.rowWords(count(d.mine), d.attackers))
	for i := range d.replies.quiet {
		d.answerBy(&d.replies.quiet[i], answered)
	}
	if len(d.replies.obligations) > 0 {
		d.findMustJump(answered.rowWords)
		answered.remove(&d.mustJump)
	}
	for i := range d.replies.attacking {
		d.answerBy(&d.replies.attacking[i], answered)
	}
}

func (d *defence) answerBy(r *reply, answered *rows) {
	if d.fewestMen-count(r.men) > d.Region.Men {
		return
	}
	if count(r.before.pieces()) > d.attackers {
		return
	}
	mine, left := d.mine^r.from|r.to, d.attackers-count(r.before.men)
	army := d.armies[count(mine)][left]
	if army == nil {
		return
	}
	block := int(army.blockOf[d.index.rank(mine)])
	if block < 0 {
		return
	}
	d.changes = d.changes[:0]
	for before, men := range d.faces {
		if !r.suits(men) {
			continue
		}
		men &^= r.men
		if men&r.from != 0 {
			men ^= r.from ^ r.to
		}
		if after := army.faceOf[uint8(d.index.extract(men, mine))]; after >= 0 {
			d.changes = append(d.changes, faceChange{uint8(before), uint8(after)})
		}
	}
	if len(d.changes) == 0 {
		return
	}
	if move := d.move(r.effect, d.mine, mine); left == 0 {
		answered.gather(&rows{}, clearBits, move, d.changes)
	} else {
		held := d.slices[count(mine)][left].block(block)
		answered.gather(&held, setBits, move, d.changes)
	}
}

// findMustJump finds the positions in which the defender can jump an enemy.
func (d *defence) findMustJump(rowWords int) {
	d.mustJump.reset(len(d.faces), rowWords)
	for _, r := range d.replies.obligations {
		d.changes = d.changes[:0]
		for face, men := range d.faces {
			if r.suits(men) {
				d.changes = append(d.changes, faceChange{before: uint8(face)})
			}
		}
		if len(d.changes) > 0 {
			d.mustJump.gather(&rows{}, clearBits, d.move(r.effect, d.mine, d.mine), d.changes)
		}
	}
}
