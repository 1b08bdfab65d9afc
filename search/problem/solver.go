package problem

import (
	"slices"

	"github.com/cubist-engine/cubist/internal/board/game"
)

// solver is a depth-first AND/OR search. Throughout, n counts the moves that the attacker
// has left. Once it has stopped, it answers that nothing mates, and remembers nothing.
type solver struct {
	poll Poll
	// reported is the nodes that poll has been told of, and untilPoll how many more it allows.
	reported, untilPoll uint64

	board game.Board
	// checker is nil in a game that can be won without check.
	checker game.Checker
	table   table
	// drawn holds the keys of the positions that the game has had twice. Repetitions
	// inside a line do not matter, because a fastest mate has none.
	drawn   []uint64
	frames  []frame
	ply     int
	nodes   uint64
	stopped bool
	// history counts each move's successes, for the attacker and for the defender.
	history [2][game.FromToFaces]int32
}

// frame is what the solver keeps for one ply of the current line.
type frame struct {
	facts        *game.Facts
	list, checks game.List
	// killer is the move that last succeeded at this ply.
	killer game.Code
}

// newSolver takes a position, and the keys of the earlier ones that could be repeated.
func newSolver(root game.Board, earlier []uint64, moves, hashMB int, poll Poll) *solver {
	board := root.Fork(2 * moves)
	s := &solver{poll: poll, untilPoll: 1, board: board, table: newTable(hashMB), frames: make([]frame, 2*moves+1)}
	s.checker, _ = board.(game.Checker)
	s.frames[0].facts = board.Facts()
	earlier = append(slices.Clone(earlier), board.Facts().Key)
	for i, key := range earlier {
		if slices.Contains(earlier[:i], key) {
			s.drawn = append(s.drawn, key)
		}
	}
	return s
}

// report tells poll of the new nodes, and stops the solver if it says so.
func (s *solver) report() {
	s.untilPoll = s.poll(s.nodes - s.reported)
	s.reported = s.nodes
	s.stopped = s.stopped || s.untilPoll == 0
}

// make plays a move, or passes for game.NoMove.
func (s *solver) make(m game.Move) (facts *game.Facts) {
	s.nodes++
	if s.nodes-s.reported == s.untilPoll {
		s.report()
	}
	if m == game.NoMove {
		facts = s.board.NullMove()
	} else {
		facts = s.board.Make(m)
	}
	s.ply++
	s.frames[s.ply].facts = facts
	return facts
}

func (s *solver) unmake() {
	s.board.Unmake()
	s.ply--
}

func (s *solver) legal() []game.Move {
	scored := s.frames[s.ply].list.Legal(s.board)
	moves := make([]game.Move, len(scored))
	for i, m := range scored {
		moves[i] = m.Move()
	}
	return moves
}

// isDrawn reports a draw by rule. A mate on the move that fills the clock stands, so ask isLost first.
func (s *solver) isDrawn(f *game.Facts) bool {
	return f.Verdict == game.Drawn || f.HalfmoveClock >= game.HalfmoveLimit || slices.Contains(s.drawn, f.Key)
}

func (s *solver) isLost(f *game.Facts) bool {
	return f.Verdict == game.Lost || f.Forced && s.board.Perft(1) == 0
}

// mates reports whether a move of the attacker forces mate within n moves, itself included.
func (s *solver) mates(m game.Move, n int) bool {
	facts := s.make(m)
	mates := s.isLost(facts) || n > 1 && !s.isDrawn(facts) && s.everyDefenceFails(n-1)
	s.unmake()
	return mates
}

// fails reports whether a move of the defender allows mate within n moves.
func (s *solver) fails(m game.Move, n int) bool {
	facts := s.make(m)
	fails := facts.Verdict == game.Open && !s.isDrawn(facts) && s.fastestMate(n) > 0
	s.unmake()
	return fails
}

// fastestMate returns the fewest moves, up to n, in which the attacker mates, or 0. Trying each length
// in turn costs little, and most of the defender's moves lose sooner than the stipulation allows.
func (s *solver) fastestMate(n int) int {
	if n > 0 && s.matesInOne() {
		return 1
	}
	if n < 2 {
		return 0
	}
	f := &s.frames[s.ply]
	moves := s.ordered(f, attacker)
	for length := 2; length <= n; length++ {
		for i := 0; i < len(moves) && !s.stopped; i++ {
			if m := moves[i].Move(); s.mates(m, length) {
				s.reward(f, attacker, m, length)
				return length
			}
		}
	}
	return 0
}

func (s *solver) matesInOne() bool {
	list := &s.frames[s.ply].list
	if s.checker != nil {
		s.checker.Checks(list)
	} else {
		list.Legal(s.board)
	}
	for _, m := range list.All() {
		if s.mates(m.Move(), 1) {
			return true
		}
	}
	return false
}

// everyDefenceFails reports whether the defender has a move, and each allows mate within n moves.
func (s *solver) everyDefenceFails(n int) bool {
	f, known := &s.frames[s.ply], s.table.probe(s.key(n))
	switch {
	case known.losesIn != 0 && int(known.losesIn) <= n:
		return true
	case int(known.holdsFor) >= n:
		return false
	}
	refutation, hasMoves := s.findRefutation(f, known.refutation, n)
	loses := hasMoves && refutation == game.NoMove
	switch {
	case s.stopped:
		return false
	case loses:
		known.losesIn = uint8(n)
	default:
		known.holdsFor, known.refutation = uint8(n), refutation.Code()
	}
	s.table.store(known)
	return loses
}

// findRefutation first tries the move that held against a shorter mate, and the killer.
// One of them nearly always holds, and then no moves are generated.
func (s *solver) findRefutation(f *frame, earlier game.Code, n int) (refutation game.Move, hasMoves bool) {
	first := [2]game.Code{earlier, f.killer}
	for i, code := range first {
		if code == 0 || i > 0 && code == earlier {
			continue
		}
		if m := s.board.Decode(code); m != game.NoMove && !s.fails(m, n) {
			s.reward(f, defender, m, n)
			return m, true
		}
	}
	moves := s.ordered(f, defender)
	for _, scored := range moves {
		if m := scored.Move(); m.Code() != first[0] && m.Code() != first[1] && !s.fails(m, n) {
			s.reward(f, defender, m, n)
			return m, true
		}
	}
	return game.NoMove, len(moves) > 0
}

// key is that of the position, with the halfmove clock if that could end the line.
func (s *solver) key(n int) uint64 {
	facts := s.frames[s.ply].facts
	if int(facts.HalfmoveClock)+2*n >= game.HalfmoveLimit {
		return facts.Key ^ game.Mix(uint64(facts.HalfmoveClock))
	}
	return facts.Key
}
