package checkers

// Perft counts the legal turn sequences that are as long as it has buffers.
func (g *Grid) Perft(s State, buffers []Turns) (leaves uint64) {
	if len(buffers) == 1 {
		return uint64(g.countTurns(s, &buffers[0]))
	}
	for _, turn := range g.Legal(s, &buffers[0]) {
		if len(buffers) == 2 {
			leaves += uint64(g.countTurns(s.After(turn), &buffers[1]))
		} else {
			leaves += g.Perft(s.After(turn), buffers[1:])
		}
	}
	return leaves
}

// countTurns lists the turns only when it must. Steps, and chains of one or two
// jumps, are counted for all pieces at once.
func (g *Grid) countTurns(s State, t *Turns) int {
	if g.ForcedJumps {
		return len(g.Legal(s, t))
	}
	up, down := s.Steppers()
	empty := g.Empty(s)
	kings := s.Own & s.Kings
	over := s.Jumpable()
	// Each set is the squares from which a jump in one direction is possible.
	a := over >> 4 & (empty >> 8)
	b := over >> 5 & (empty >> 10)
	c := over << 4 & (empty << 8)
	d := over << 5 & (empty << 10)
	n := g.Crownable(s).Count() + (up&(empty>>4) | kings&a).Count() + (up&(empty>>5) | kings&b).Count() +
		(down&(empty<<4) | kings&c).Count() + (down&(empty<<5) | kings&d).Count()

	// Where the first jumps land, by direction.
	ea := kings & a << 8
	eb := kings & b << 10
	ec := kings & c >> 8
	ed := kings & d >> 10
	if (ea|eb|ec|ed)&(a|b|c|d) == 0 {
		return n
	}
	landed, shared := ea|eb|ec|ed, ea&eb|ec&ed|(ea|eb)&(ec|ed)
	third := landed&a<<8&(a|b|d) | landed&b<<10&(a|b|c) | landed&c>>8&(b|c|d) | landed&d>>10&(a|c|d)
	if shared&(a|b|c|d)|third == 0 {
		return n + (landed & a).Count() + (landed & b).Count() + (landed & c).Count() + (landed & d).Count()
	}
	t.Len = 0
	t.addChains(kings, over, empty)
	return n + t.Len - (kings & a).Count() - (kings & b).Count() - (kings & c).Count() - (kings & d).Count()
}
