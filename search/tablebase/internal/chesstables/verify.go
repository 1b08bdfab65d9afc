package chesstables

import (
	"context"
	"fmt"
	"math"
	"sync/atomic"

	"github.com/cubist-engine/cubist/engine/chess"
	"github.com/cubist-engine/cubist/internal/board/bitboard"
	"github.com/cubist-engine/cubist/internal/board/dtz"
	"github.com/cubist-engine/cubist/internal/sys/parallel"
	"github.com/cubist-engine/cubist/search/tablebase/internal/driver"
)

// Verify implements driver.Solver. It counts only the entries of legal positions.
func (ts *Tables) Verify(ctx context.Context, work driver.Work) (int64, error) {
	const chunk = 128 // planes
	counter := &parallel.Counter{Progress: work.Progress}
	for _, t := range ts.tables {
		counter.Total += int64(t.size())
	}
	var entries atomic.Int64
	for _, e := range sorted(ts.tables) {
		t := ts.tables[e]
		planes := t.size() / planeSize
		err := parallel.For(ctx, work.Threads, (planes+chunk-1)/chunk, func() func(int) error {
			vr := newVerifier(ts)
			return func(n int) error {
				from, to := n*chunk, min((n+1)*chunk, planes)
				for plane := from; plane < to && vr.err == nil; plane++ {
					if p := t.placement(plane); p.isPossible() {
						entries.Add(int64(vr.verify(&p)))
					}
				}
				counter.Advance(int64(to-from) * planeSize)
				return vr.err
			}
		})
		if err != nil {
			return 0, err
		}
	}
	return entries.Load(), nil
}

// verifier recomputes planes from their successors. It only plays moves forwards, an entry at a
// time, and shares no code with the unmaking of moves.
type verifier struct {
	planeReader
	// ranks maps the entry after a move to the move's rank, for a quiet move and for a zeroing one.
	ranks [2][256]int8
	// best is the rank of each position's best move so far.
	best     [64][64]int8
	moveList [maxMoves]move
}

const noMove = math.MinInt8

func newVerifier(ts *Tables) *verifier {
	vr := &verifier{planeReader: planeReader{tables: ts}}
	for entry := range 256 {
		v := valueOf(dtz.Value(entry))
		vr.ranks[0][entry], vr.ranks[1][entry] = int8(v.Before(false).Rank()), int8(v.Before(true).Rank())
	}
	return vr
}

// verify checks a placement's entries, and returns their number.
func (vr *verifier) verify(p *placement) (entries int) {
	for blackKing := range vr.best[0] {
		vr.best[0][blackKing] = noMove
	}
	for whiteKing := range vr.best {
		vr.best[whiteKing] = vr.best[0]
	}
	for _, m := range p.moves(vr.moveList[:0]) {
		ranks := &vr.ranks[0]
		if m.zeroes {
			ranks = &vr.ranks[1]
		}
		vr.readAfter(p, m)
		for whiteKing := range square(64) {
			vr.tryRow(whiteKing, whiteKing, ranks)
		}
	}
	for victims := p.squares()[p.side^1]; victims != 0; victims = victims.Rest() {
		vr.read(new(p.afterKingMove(victims.First())))
		vr.tryKingMoves(p.side, victims&-victims, &vr.ranks[1])
	}
	vr.read(new(p.passed()))
	vr.tryKingMoves(p.side, bitboard.All, &vr.ranks[0])
	notInCheck := vr.legal

	vr.read(p)
	for whiteKing := range square(64) {
		entries += vr.legal[whiteKing].Count()
		for legal := vr.legal[whiteKing]; legal != 0; legal = legal.Rest() {
			blackKing := legal.First()
			want := dtz.OfRank(int(vr.best[whiteKing][blackKing]))
			if want == dtz.GameOver && notInCheck[whiteKing].Has(blackKing) {
				want = stalemate
			}
			if have := vr.entries.row(whiteKing)[blackKing]; have != want && vr.err == nil {
				vr.err = fmt.Errorf("%s: the entry of %s is %d, but its successors make it %d", p.ending.fileName(), p.fen(whiteKing, blackKing), have, want)
			}
		}
	}
	return entries
}

// tryRow plays a move from each position of a row to that with Black's king on the same square in a row just read.
func (vr *verifier) tryRow(from, to square, ranks *[256]int8) {
	best, after := &vr.best[from&63], vr.entries.row(to)
	for legal := vr.legal[to&63]; legal != 0; legal = legal.Rest() {
		best[legal.First()] = max(best[legal.First()], ranks[after[legal.First()]])
	}
}

// tryKingMoves plays a king to some squares of the plane just read.
func (vr *verifier) tryKingMoves(side chess.Color, targets set, ranks *[256]int8) {
	if side == chess.White {
		for ; targets != 0; targets = targets.Rest() {
			for from := bitboard.King(targets.First()); from != 0; from = from.Rest() {
				vr.tryRow(from.First(), targets.First(), ranks)
			}
		}
		return
	}
	for whiteKing := range square(64) {
		best, after := &vr.best[whiteKing], vr.entries.row(whiteKing)
		for to := targets & vr.legal[whiteKing]; to != 0; to = to.Rest() {
			rank := ranks[after[to.First()]]
			for from := bitboard.King(to.First()); from != 0; from = from.Rest() {
				best[from.First()] = max(best[from.First()], rank)
			}
		}
	}
}
