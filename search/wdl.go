package search

import (
	"slices"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// wdlScore is the score of a result that comes with no distance, so it counts as the longest.
func wdlScore(result game.Probe, ply int) int {
	result.Distance = game.MaxDistance
	return probeScore(result, ply)
}

// probeWDL returns the score of a position that the tablebases without distances cover.
func (w *worker) probeWDL(p *frame) (score int, known bool) {
	if w.shared.wdl == nil || p.facts.HalfmoveClock != 0 {
		return 0, false
	}
	result, known := w.shared.wdl.ProbeWDL(w.board, max(w.root.depth-p.ply, 0))
	if known {
		w.tbHits++
	}
	return wdlScore(result, p.ply), known
}

// rootRanking is the root moves as the tablebases rank them, best first. It is empty outside the tables.
type rootRanking []game.RankedMove

// rankRoot returns the moves to search: in the tablebases, only those of the highest rank. If any of them
// makes progress, nothing is probed below the root, where a sure win would hide a mate.
func (s *Search) rankRoot(board game.Board, earlier []uint64, moves []game.Move) []game.Move {
	if s.wdl == nil {
		return moves
	}
	if s.exact != nil {
		if _, known := s.exact.Probe(board); known {
			return moves
		}
	}
	ranked, progress := s.wdl.RankRoot(board, earlier, moves)
	if ranked == nil {
		return moves
	}
	slices.SortStableFunc(ranked, func(a, b game.RankedMove) int { return b.Rank - a.Rank })
	s.tbHits.Add(uint64(len(ranked)))
	s.ranking = ranked
	if progress || ranked[0].WDL <= 0 {
		s.exact, s.wdl = nil, nil
	}
	// To show several lost lines in the order of their mates, each must be searched.
	keepAll := ranked[0].WDL < 0 && s.shown > 1
	moves, s.limits.Moves = nil, nil
	for _, r := range ranked {
		if r.Rank == ranked[0].Rank || keepAll {
			moves = append(moves, r.Move)
			s.limits.Moves = append(s.limits.Moves, r.Move)
		}
	}
	s.multiPV = min(s.multiPV, len(moves))
	return moves
}

// correct gives searched lines the tablebases' scores, unless they have found the mate,
// and adds the best of the other moves until there are enough lines.
func (ranking rootRanking) correct(lines []Line, count int) []Line {
	for _, r := range ranking {
		verdict := Line{Score: Score(wdlScore(game.Probe{WDL: r.WDL, Cursed: r.Cursed}, 1)), ByTables: true, TablePlies: r.Plies}
		i := slices.IndexFunc(lines, func(l Line) bool { return l.Moves[0] == r.Move })
		if i >= 0 {
			if moves, _ := lines[i].Score.Mate(); r.Known && moves*r.WDL <= 0 {
				verdict.Moves, verdict.Depth = lines[i].Moves, lines[i].Depth
				lines[i] = verdict
			}
			continue
		}
		if len(lines) >= count {
			continue
		}
		// All that is known of some moves is that they rank no higher than those before.
		if last := lines[len(lines)-1].Score; !r.Known || verdict.Score > last {
			verdict = Line{Score: last, Bound: AtMost}
		}
		verdict.Moves, verdict.Depth = []engine.Move{r.Move}, lines[0].Depth
		lines = append(lines, verdict)
	}
	return lines
}
