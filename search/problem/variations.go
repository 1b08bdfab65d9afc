package problem

import (
	"slices"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// MaxListedMoves is the size at which a solution's variations stop growing. A composed problem has
// far fewer, but a position in which nearly every move wins would have billions.
const MaxListedMoves = 20_000

// addVariations fills in the play after the keys, one move deeper at a time, so that
// the limit of size cuts off the least important part.
func (s *solver) addVariations(keys []Key) {
	type open struct {
		attack *Attack
		// path leads from the problem's position to the one before the attack.
		path []game.Move
	}
	var queue []open
	for i := range keys {
		queue = append(queue, open{attack: &keys[i].Attack})
	}
	for listed := 0; len(queue) > 0 && listed < MaxListedMoves && !s.stopped; queue = queue[1:] {
		a := queue[0].attack
		if a.MateIn == 1 {
			continue
		}
		path := slices.Concat(queue[0].path, []game.Move{a.Move})
		for _, m := range path {
			s.make(m)
		}
		s.expand(a)
		for range path {
			s.unmake()
		}
		for _, reply := range slices.Concat([]Reply{{Defends: true, Continuations: a.Threats}}, a.Replies) {
			listed += 1 + len(reply.Continuations)
			for _, next := range reply.Continuations {
				if next.MateIn > 1 && (reply.Defends || !hasMove(a.Threats, next.Move)) {
					queue = append(queue, open{next, slices.Concat(path, []game.Move{reply.Move})})
				}
			}
		}
	}
}

func hasMove(attacks []*Attack, m engine.Move) bool {
	return slices.ContainsFunc(attacks, func(a *Attack) bool { return a.Move.Code() == m.Code() })
}

// expand adds the threats and the replies to an attack that has just been made.
func (s *solver) expand(a *Attack) {
	whole := Attack{Move: a.Move, MateIn: a.MateIn, Forcing: s.frames[s.ply].facts.Forced}
	if !whole.Forcing {
		if facts := s.make(game.NoMove); facts.Verdict == game.Open {
			whole.Threats = s.continuations(a.MateIn - 1)
		}
		s.unmake()
	}
	for _, m := range s.legal() {
		s.make(m)
		reply := Reply{Move: m, Defends: len(whole.Threats) == 0, Continuations: s.continuations(a.MateIn - 1)}
		for _, threat := range whole.Threats {
			again := s.board.Decode(threat.Move.Code())
			reply.Defends = reply.Defends || again == game.NoMove || !s.mates(again, threat.MateIn)
		}
		s.unmake()
		whole.Replies = append(whole.Replies, reply)
	}
	if !s.stopped {
		*a = whole
	}
}

// continuations returns the attacker's fastest mates, if they take at most n moves.
func (s *solver) continuations(n int) (attacks []*Attack) {
	n = s.fastestMate(n)
	if n == 0 {
		return nil
	}
	for _, m := range s.legal() {
		if s.mates(m, n) {
			attacks = append(attacks, &Attack{Move: m, MateIn: n, Omitted: n > 1})
		}
	}
	return attacks
}

// mainLine returns a move that mates in exactly n, and the play after it against the longest defence.
func (s *solver) mainLine(m game.Move, n int) []engine.Move {
	line := []engine.Move{m}
	if n == 1 {
		return line
	}
	s.make(m)
	defer s.unmake()
	for _, reply := range s.legal() {
		if s.fails(reply, n-2) {
			continue
		}
		s.make(reply)
		defer s.unmake()
		for _, scored := range s.ordered(&s.frames[s.ply], attacker) {
			if next := scored.Move(); s.mates(next, n-1) {
				return slices.Concat(line, []engine.Move{reply}, s.mainLine(next, n-1))
			}
		}
		break
	}
	return line // it was stopped
}
