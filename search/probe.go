package search

import (
	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// tbWin is the score of a tablebase win, less its distance and the plies to it.
// So the best score always makes progress, and the root needs no special rule.
const tbWin = decisive + game.MaxDistance + 300

// cursedWin is the score of a win that the fifty-move rule draws. It is still worth playing for, since the defence may go wrong.
const cursedWin = 5

func probeScore(result game.Probe, ply int) int {
	return result.WDL*(tbWin-result.Distance-ply) + result.Cursed*cursedWin
}

// mateBeyondTables takes the score of a terminal position. A table's win is only a bound, since a mate
// is better. So unless that bound settles the node, it searches on without the tables, and takes only a mate from that.
func (w *worker) mateBeyondTables(p *frame, score, alpha, beta, depth int) int {
	isSettled := score > 0 && score >= beta || score < 0 && score <= alpha
	if !isTableWin(score) || isSettled || depth == 0 && !p.facts.Forced {
		return score
	}
	// Until a mate is known the window is open, so that the evaluation leads the way as it does without tables.
	if alpha < slowestMate && beta > -slowestMate {
		alpha, beta = -infinity, infinity
	}
	w.beyondTables = true
	found := w.search(p, alpha, beta, depth, false)
	w.beyondTables = false
	if score > 0 && found > slowestMate || score < 0 && found < -slowestMate {
		return found
	}
	p.pvLength = 0
	return score
}

// probeTablebase returns the score of a position that the tablebases cover.
func (w *worker) probeTablebase(p *frame) (score int, known bool) {
	if w.prober != nil {
		if result, known := w.prober.Probe(w.board); known {
			w.tbHits++
			return probeScore(result, p.ply), true
		}
	}
	return w.probeWDL(p)
}

// probeRoot returns what the tablebases with distances say of the root.
func (w *worker) probeRoot() (result game.Probe, known bool) {
	if w.prober == nil {
		return result, false
	}
	return w.prober.Probe(w.board)
}

// addTableVerdict says of a line whether its score is the tablebases', and carries it on through them.
func (w *worker) addTableVerdict(line *Line) {
	_, isInside := w.probeRoot()
	searched := len(line.Moves)
	w.extendByTablebase(line)
	switch score := int(line.Score); {
	case isTableWin(score) && isInside:
		line.ByTables, line.TablePlies = true, w.pliesToZeroing(line.Moves)
	case isTableWin(score):
		line.ByTables, line.TablePlies = true, searched
	case score == draw:
		line.ByTables = isInside
	}
}

// pliesToZeroing returns the length of a line up to its first move that resets the halfmove clock.
func (w *worker) pliesToZeroing(moves []engine.Move) int {
	board := w.board.Fork(len(moves))
	for i, m := range moves {
		if board.Make(m).HalfmoveClock == 0 {
			return i + 1
		}
	}
	return len(moves)
}

// extendByTablebase carries a won or lost line on through the tablebases. If that
// ends the game, the score stays as it is: another way may be faster.
func (w *worker) extendByTablebase(line *Line) {
	if w.prober == nil || !isDecisive(int(line.Score)) {
		return
	}
	board := w.board.Fork(maxPly + 1)
	for _, m := range line.Moves {
		board.Make(m)
	}
	for len(line.Moves) < maxPly {
		if result, known := w.prober.Probe(board); !known || result.WDL == 0 {
			return
		}
		best := w.bestTablebaseMove(board)
		if best == game.NoMove {
			return
		}
		board.Make(best)
		line.Moves = append(line.Moves, best)
	}
}

func (w *worker) bestTablebaseMove(board game.Board) (best game.Move) {
	bestScore := -infinity
	for _, scored := range new(game.List).Legal(board) {
		board.Make(scored.Move())
		result, known := w.prober.Probe(board)
		score := -probeScore(result, 0)
		if verdict, _ := board.Ending(); verdict == game.Lost {
			score, known = mate, true
		}
		board.Unmake()
		if known && score > bestScore {
			best, bestScore = scored.Move(), score
		}
	}
	return best
}
