package chesstables

import (
	"context"
	"runtime"

	"github.com/cubist-engine/cubist/engine/chess"
	"github.com/cubist-engine/cubist/internal/sys/parallel"
	"github.com/cubist-engine/cubist/search/tablebase/internal/driver"
)

// Stats counts each ending, and then the same with the colours swapped.
func (ts *Tables) Stats() ([]driver.Stats, error) {
	var endings []Ending
	for _, e := range sorted(ts.tables) {
		endings = append(endings, e)
		if e.swapped() != e {
			endings = append(endings, e.swapped())
		}
	}
	all := make([]driver.Stats, len(endings))
	err := parallel.For(context.Background(), runtime.GOMAXPROCS(0), len(endings), func() func(int) error {
		r := &planeReader{tables: ts}
		return func(i int) error {
			all[i] = r.count(endings[i])
			return r.err
		}
	})
	if err != nil {
		return nil, err
	}
	return all, nil
}

func (r *planeReader) count(e Ending) driver.Stats {
	stats := driver.Stats{Name: e.String(), White: 1 + e.armies[0].men.total(), Black: 1 + e.armies[1].men.total()}
	t := r.tables.tables[e.stored()]
	for plane := range t.size() / planeSize {
		p := t.placement(plane)
		if (p.side == chess.White) != e.isStored() || !p.isPossible() {
			continue
		}
		r.read(&p)
		images := t.images(&p)
		for whiteKing := range square(64) {
			row, legal := r.entries.row(whiteKing), r.legal[whiteKing]
			results := resultsOf(row)
			won, lost := results.won&legal, results.lost&legal
			stats.Wins += images * int64(won.Count())
			stats.Losses += images * int64(lost.Count())
			stats.Draws += images * int64((legal &^ (won | lost)).Count())
			for decided := won | lost; decided != 0; decided = decided.Rest() {
				blackKing := decided.First()
				if plies := row[blackKing].Plies(); plies > stats.Longest || stats.LongestFEN == "" {
					stats.Longest, stats.LongestFEN = plies, p.fen(whiteKing, blackKing)
					if p.side == chess.Black {
						stats.LongestFEN = new(p.swapped()).fen(flipRanks.square(blackKing), flipRanks.square(whiteKing))
					}
				}
			}
		}
	}
	// Like pieces are stored in every order.
	for _, a := range e.armies {
		for _, count := range a.men[chess.Knight:] {
			orders := [...]int64{1, 1, 2, 6}[count]
			stats.Wins /= orders
			stats.Draws /= orders
			stats.Losses /= orders
		}
	}
	return stats
}
