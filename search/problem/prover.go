package problem

import "github.com/cubist-engine/cubist/internal/board/game"

// Poll is told of the nodes that have been searched since its last call. It returns how many
// more may be searched before the next, or 0 to stop.
type Poll func(nodes uint64) (allowed uint64)

// Prover is the solver for a caller that has other work to do between questions, as the search for a mate has.
// It keeps what it has proved, so a question that was stopped costs little to ask again.
type Prover struct{ solver *solver }

// NewProver returns a prover of mates in up to some moves, for a position and the keys of the earlier ones that could be repeated.
func NewProver(board game.Board, earlier []uint64, moves, hashMB int, poll Poll) Prover {
	return Prover{newSolver(board, earlier, moves, hashMB, poll)}
}

// Mates reports whether a legal move forces mate within some moves, itself included. A "no" is known only if it has finished.
func (p Prover) Mates(m game.Move, moves int) (mates, finished bool) {
	p.ask(func() { mates = p.solver.mates(m, moves) })
	return mates, mates || !p.solver.stopped
}

// MainLine returns a move that mates in exactly some moves, and the play after it against the longest defence.
// The line is cut short if the prover is stopped.
func (p Prover) MainLine(m game.Move, moves int) (line []game.Move) {
	p.ask(func() { line = p.solver.mainLine(m, moves) })
	return line
}

func (p Prover) ask(question func()) {
	s := p.solver
	s.stopped = false
	s.report()
	question()
	s.poll(s.nodes - s.reported)
	s.reported = s.nodes
}
