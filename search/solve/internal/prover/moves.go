package prover

// reply is a move that the defender could make from a placement, if its faces and the attacker's pieces allow.
type reply struct {
	effect
	from, to set
	// kings must be kings, and men men, which the move then crowns.
	kings, men set
}

func (r *reply) suits(men set) bool { return men&(r.kings|r.men) == r.men }

// replies is the moves of the defender from a placement, by whether they jump an enemy.
type replies struct {
	quiet, attacking []reply
	// obligations has, with forced jumps, what must be there for each chain that reaches an enemy.
	obligations []reply
}

func (g *geometry) listReplies(list *replies, mine set) {
	list.quiet = list.quiet[:0]
	list.attacking = list.attacking[:0]
	list.obligations = list.obligations[:0]
	for rest := mine; rest != 0; rest &= rest - 1 {
		from, at := lowest(rest), first(rest)
		if from&g.home != 0 {
			list.quiet = append(list.quiet, reply{from: from, to: from, men: from})
		}
		for steps := (g.down[at] | g.up[at]) &^ mine; steps != 0; steps &= steps - 1 {
			r := reply{effect: effect{touched: from | lowest(steps)}, from: from, to: lowest(steps)}
			if r.to&g.up[at] != 0 {
				r.kings = from
			}
			list.quiet = append(list.quiet, r)
		}
		g.eachChain(from, mine^from, func(c chain) { g.addChain(list, mine, from, c) })
	}
}

func (g *geometry) addChain(list *replies, mine, from set, c chain) {
	r := reply{effect{touched: c.path | c.over}, from, c.end, from, c.over & mine}
	hit := c.over &^ mine
	if hit == 0 {
		list.quiet = append(list.quiet, r)
		return
	}
	if g.forcedJumps {
		obligation := r
		obligation.require(hit)
		list.obligations = append(list.obligations, obligation)
	}
	// A piece that is jumped leaves the board if it is a man, and otherwise becomes one.
	for taken := range subsets(hit) {
		r.before, r.after = pattern{kings: hit ^ taken, men: taken}, pattern{men: hit ^ taken}
		list.attacking = g.appendStopping(list.attacking, r, g.furtherLeaps(c, ^mine, mine^from))
	}
}

// appendStopping appends the cases of a chain in which each of some further leaps has no enemy to jump, or no room to land.
func (g *geometry) appendStopping(list []reply, r reply, ends set) []reply {
	if ends == 0 {
		return append(list, r)
	}
	end, over := lowest(ends), g.between(first(r.to), first(ends))
	blocked, mayBlock := r, r.touched&end == 0
	r.touched |= over
	list = g.appendStopping(list, r, ends^end)
	if mayBlock {
		blocked.require(over | end)
		list = g.appendStopping(list, blocked, ends^end)
	}
	return list
}

// require makes a move depend on some attackers that it leaves alone.
func (e *effect) require(pieces set) {
	e.touched, e.before.either, e.after.either = e.touched|pieces, e.before.either|pieces, e.after.either|pieces
}

// attack is a chain of the attacker's that jumps some of the defender's pieces.
type attack struct {
	effect
	hit set
}

// attacks is the moves that the attacker could make against a placement, by whether they jump an enemy.
type attacks struct {
	quiet   []effect
	jumping []attack
	// obligations has, with forced jumps, what must be there for each chain that reaches an enemy.
	obligations []effect
}

func (g *geometry) listAttacks(list *attacks, mine set) {
	list.quiet = list.quiet[:0]
	list.jumping = list.jumping[:0]
	list.obligations = list.obligations[:0]
	for rest := (1<<g.squares - 1) &^ mine; rest != 0; rest &= rest - 1 {
		from, at := lowest(rest), first(rest)
		if from&g.farHome != 0 {
			list.quiet = append(list.quiet, effect{from, pattern{men: from}, pattern{kings: from}})
		}
		for steps := (g.down[at] | g.up[at]) &^ mine; steps != 0; steps &= steps - 1 {
			if to := lowest(steps); to&g.up[at] != 0 {
				list.quiet = append(list.quiet, effect{from | to, pattern{either: from}, pattern{either: to}})
			} else {
				list.quiet = append(list.quiet, effect{from | to, pattern{kings: from}, pattern{kings: to}})
			}
		}
		g.eachChain(from, mine, func(c chain) {
			e := effect{c.path | c.over, pattern{kings: from, men: c.over &^ mine}, pattern{kings: c.end | c.over&^mine}}
			if c.over&mine == 0 {
				list.quiet = append(list.quiet, e)
				return
			}
			if g.forcedJumps {
				list.obligations = append(list.obligations, e)
			}
			if ends := g.furtherLeaps(c, mine, mine); ends&c.path == 0 {
				e.require(ends)
				list.jumping = append(list.jumping, attack{e, c.over & mine})
			}
		})
	}
}
