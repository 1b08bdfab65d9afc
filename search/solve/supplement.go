package solve

import (
	"context"
	"maps"
	"slices"

	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/search/solve/internal/prover"
)

// margin is how much further than its region the defender may go in a supplement.
type margin struct{ away, men int }

// margins are tried in turn, each if the attacker has broken through the last.
func margins() []margin { return []margin{{1, 2}, {2, 3}} }

// supplementSearch shows that the defender holds positions which its region's slices lack. It is a
// proof-number search in which the attacker wins by forcing the defender beyond a margin, and fails once the
// defender is back in the sets. What it finds about repetitions is only a guide: the positions that it has
// met and not lost are then cut down as a region is, and only what is left counts as held.
type supplementSearch struct {
	sets *prover.Sets
	grid *checkers.Grid
	home checkers.Set
	// limits is the region with the margin.
	limits prover.Region
	// positions have the attacker to move.
	positions        map[checkers.State]*position
	maxPositions     int
	budget, depth    int
	attacks, replies checkers.Turns
}

// position is one that the search has visited. A disproof number of zero means that it is held.
type position struct {
	proofNumbers
	// attacks are the moves that have no answer in the sets.
	attacks []checkers.Turn
	onPath  bool
}

const (
	// bytesPerPosition allows for the copy that markHeld makes, and for the heap to double before it is collected.
	bytesPerPosition = 800
	// A search starts again from its root after roundVisits. For each start it may make one visit
	// for every positionsPerVisit in the slices, which takes a small part of the time that they took.
	roundVisits, positionsPerVisit = 50_000, 50_000
	// repetition is the proof number of a disproof that rests on the path. A true one has infinity.
	repetition = infinity - 1
)

// supplement adds to some sets as many of some starts as it can, with all else that they need. The starts have the attacker to move.
func supplement(ctx context.Context, grid *checkers.Grid, sets *prover.Sets, starts []checkers.State, bytes int, progress func(done float64)) error {
	s := &supplementSearch{sets: sets, grid: grid, home: [2]checkers.Set{grid.Start().Own, grid.Start().Foe}[sets.Defender], maxPositions: bytes / bytesPerPosition}
	for _, m := range margins() {
		r := sets.Region
		s.limits = prover.Region{Away: max(r.Away, r.Extension.Away) + m.away, Men: r.Men + m.men, Deficit: r.Deficit}
		s.positions = map[checkers.State]*position{}
		var broken []checkers.State
		for i, start := range starts {
			if sets.Contains(start) {
				continue
			}
			if err := s.hold(ctx, start, func() { progress(float64(i) / float64(len(starts))) }); err != nil {
				return err
			}
			if p := s.visit(start); p.disproof == 0 {
				s.add(start)
			} else if p.proof == 0 {
				broken = append(broken, start)
			}
		}
		starts = broken
	}
	return nil
}

// hold searches a start until it is held or lost, or the search has had its share of time or memory.
func (s *supplementSearch) hold(ctx context.Context, start checkers.State, progress func()) error {
	rounds := 1 + s.sets.Positions()/positionsPerVisit/roundVisits
	for round, p := 1, s.visit(start); p.proof > 0 && p.disproof > 0 && ctx.Err() == nil; round++ {
		progress()
		s.budget = min(roundVisits, s.maxPositions-len(s.positions))
		last := s.budget < roundVisits || round == rounds
		numbers := s.search(keyOf(start), proofNumbers{infinity, infinity})
		// Many ways round the same positions can keep a search from ending, so it is also checked at growing intervals.
		last = last || numbers.disproof == 0
		if numbers.proof > 0 && (last || round&(round-1) == 0) {
			s.markHeld()
		}
		if last {
			break
		}
	}
	return ctx.Err()
}

func (s *supplementSearch) visit(state checkers.State) *position {
	p := s.positions[state]
	if p == nil {
		p = &position{proofNumbers: proofNumbers{1, 1}}
		for _, attack := range s.grid.Legal(state, &s.attacks) {
			if !s.hasReply(state.After(attack), s.isInSets) {
				p.attacks = append(p.attacks, attack)
			}
		}
		s.positions[state] = p
	}
	return p
}

func (s *supplementSearch) isInSets(state checkers.State) bool {
	return state.Own == 0 || s.sets.Contains(state)
}

func (s *supplementSearch) hasReply(state checkers.State, isHeld func(checkers.State) bool) bool {
	return slices.ContainsFunc(s.grid.Legal(state, &s.replies), func(reply checkers.Turn) bool { return isHeld(state.After(reply)) })
}

// search works on a position with the attacker to move until one of its numbers reaches its threshold.
func (s *supplementSearch) search(k key, thresholds proofNumbers) proofNumbers {
	s.budget--
	p := s.visit(k.state())
	switch {
	case p.proof == 0 || p.disproof == 0: // It was solved by another path.
		return p.proofNumbers
	case s.depth == maxDFPNDepth:
		return proofNumbers{repetition, 0}
	}
	attacks := make([]child, len(p.attacks))
	p.onPath, s.depth = true, s.depth+1
	for i, attack := range p.attacks {
		next := k.state().After(attack)
		numbers, _, _ := combine(s.listReplies(next))
		attacks[i] = child{keyOf(next), numbers.swapped()}
	}
	numbers := descend(attacks, thresholds, &s.budget, func(next key, thresholds proofNumbers) proofNumbers {
		return descend(s.listReplies(next.state()), thresholds.swapped(), &s.budget, func(k key, thresholds proofNumbers) proofNumbers {
			return s.search(k, thresholds.swapped()).swapped()
		}).swapped()
	})
	p.onPath, s.depth = false, s.depth-1
	p.proofNumbers = numbers
	if numbers.proof > 0 && numbers.proof < infinity {
		p.proofNumbers = numbers.stored()
	}
	return numbers
}

// listReplies returns those that keep within the limits, with their numbers for the defender.
func (s *supplementSearch) listReplies(state checkers.State) (replies []child) {
	for _, reply := range s.grid.Legal(state, &s.replies) {
		next := state.After(reply)
		defenders, away := next.Foe.Count(), (next.Foe &^ s.home).Count()
		if away > s.limits.Away || (next.Foe&^next.Kings).Count() > s.limits.Men || next.Own.Count()-defenders > s.limits.Deficit {
			continue
		}
		// Pieces near home are likelier to get back into the sets.
		lead := material(next) / materialStep
		numbers := proofNumbers{max(initialNumber-1-lead, 1), max(initialNumber-1+lead+away/2, 1)}
		if p := s.positions[next]; p != nil && p.onPath {
			numbers = proofNumbers{repetition, 0}
		} else if p != nil {
			numbers = p.proofNumbers
		}
		replies = append(replies, child{keyOf(next), numbers.swapped()})
	}
	return replies
}

// markHeld takes the positions that are not lost, deletes each from which an attack has no answer among the rest, and marks what is left.
func (s *supplementSearch) markHeld() {
	left := maps.Clone(s.positions)
	maps.DeleteFunc(left, func(_ checkers.State, p *position) bool { return p.proof == 0 })
	isLeft := func(state checkers.State) bool { return left[state] != nil }
	for before := 0; before != len(left); {
		before = len(left)
		maps.DeleteFunc(left, func(state checkers.State, p *position) bool {
			return slices.ContainsFunc(p.attacks, func(attack checkers.Turn) bool { return !s.hasReply(state.After(attack), isLeft) })
		})
	}
	for _, p := range left {
		p.proofNumbers = proofNumbers{infinity, 0}
	}
}

// add puts a held position into the sets, and a held answer to each attack that they then cannot answer.
func (s *supplementSearch) add(start checkers.State) {
	s.sets.Add(start)
	for queue := []checkers.State{start}; len(queue) > 0; queue = queue[1:] {
		for _, attack := range s.positions[queue[0]].attacks {
			if next := queue[0].After(attack); !s.hasReply(next, s.isInSets) {
				answer := s.heldAnswer(next)
				s.sets.Add(answer)
				queue = append(queue, answer)
			}
		}
	}
}

// heldAnswer returns the one with the fewest attacks that the sets cannot answer.
func (s *supplementSearch) heldAnswer(state checkers.State) (answer checkers.State) {
	var best *position
	for _, reply := range s.grid.Legal(state, &s.replies) {
		next := state.After(reply)
		if p := s.positions[next]; p != nil && p.disproof == 0 && (best == nil || len(p.attacks) < len(best.attacks)) {
			answer, best = next, p
		}
	}
	return answer
}
