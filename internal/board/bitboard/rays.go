package bitboard

// Slider is how a piece slides.
type Slider uint8

// The ways to slide.
const (
	Straight Slider = iota
	Diagonal
)

// Rays is the slow, plain description of a slider that the tables are built from.
type Rays struct {
	up, down [2]Set // towards higher and lower squares
}

// Rays returns the four rays from a square.
func (w Slider) Rays(from Square) Rays {
	steps := [2][2]int{{1, 0}, {0, 1}}
	if w == Diagonal {
		steps = [2][2]int{{1, 1}, {-1, 1}}
	}
	var r Rays
	for i, step := range steps {
		r.up[i], r.down[i] = ray(from, step[0], step[1]), ray(from, -step[0], -step[1])
	}
	return r
}

func ray(from Square, fileStep, rankStep int) Set {
	var squares Set
	file, rank := int(from&7)+fileStep, int(from>>3)+rankStep
	for ; file >= 0 && file < 8 && rank >= 0 && rank < 8; file, rank = file+fileStep, rank+rankStep {
		squares |= Of(Square(8*rank + file))
	}
	return squares
}

// Blockers returns the squares on which a piece shortens a ray: all but its last.
func (r *Rays) Blockers() Set {
	var squares Set
	for i := range r.up {
		squares |= r.up[i]&^Of(r.up[i].Last()) | r.down[i].Rest()
	}
	return squares
}

// Attacks returns the rays, each cut after its first occupied square.
func (r *Rays) Attacks(occupied Set) Set {
	var squares Set
	for i := range r.up {
		ahead := r.up[i] & occupied
		squares |= r.up[i] & (ahead ^ (ahead - 1))
		squares |= r.down[i] &^ (Of((r.down[i]&occupied | 1).Last()) - 1)
	}
	return squares
}

// number gives each attack set its own small number, from how far it runs along
// each ray. The empty board's is the highest.
func (r *Rays) number(attacks Set) uint8 {
	n := 0
	for _, ray := range [...]Set{r.up[0], r.up[1], r.down[0], r.down[1]} {
		if ray != 0 {
			n = n*ray.Count() + (attacks & ray).Count() - 1
		}
	}
	return uint8(n)
}

// Subsets yields every subset of the set, the empty one first.
func (b Set) Subsets(yield func(Set) bool) {
	for subset := Set(0); yield(subset); {
		subset = (subset - b) & b
		if subset == 0 {
			return
		}
	}
}
