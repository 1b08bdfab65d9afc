package syzygy

import (
	"fmt"
	"slices"

	"github.com/cubist-engine/cubist/engine/chess"
	"github.com/cubist-engine/cubist/internal/board/bitboard"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// ProbeOptions is how a search uses the tables.
type ProbeOptions struct {
	// Limit is the most men to probe for, and Depth the least depth at which to probe for that many.
	Limit, Depth int
	// CursedWins counts as wins those that the fifty-move rule draws.
	CursedWins bool
	// Impatient is closed once the search cannot wait for a file to be checked. It then does without that file.
	Impatient <-chan struct{}
}

// prober serves one search.
type prober struct {
	ProbeOptions
	set Tablebase
	// castlingMen holds the king and the rooks on each side's home rank, if either may castle at the root.
	castlingMen [2]bitboard.Set
}

// Prober returns the tables for a search from a board, or nil if they are not for its game. The set may be nil too.
func (s *Tablebase) Prober(board game.Board, options ProbeOptions) game.WDLProber {
	b, isChess := board.(*chess.Board)
	if s == nil || !isChess {
		return nil
	}
	p := &prober{ProbeOptions: options, set: *s}
	p.set.explain, p.set.impatient = false, options.Impatient
	p.Limit = min(p.Limit, s.maxMen)
	for c, position := chess.White, b.Position(); c <= chess.Black && position.CanCastle(); c++ {
		p.castlingMen[c] = bitboard.Rank1 << (56 * c) & (position.Men(c, chess.King) | position.Men(c, chess.Rook))
	}
	return p
}

// covers returns the board as one of chess, or says why no table can hold its position.
func covers(board game.Board) (*chess.Board, error) {
	b, isChess := board.(*chess.Board)
	switch {
	case !isChess:
		return nil, fmt.Errorf("%w: they are for chess", ErrNotCovered)
	case b.Position().Occupied().Count() > MaxPieces:
		return nil, fmt.Errorf("%w: it has more than %d men", ErrNotCovered, MaxPieces)
	case hasCubicPawns(b.Position()):
		return nil, fmt.Errorf("%w: their pawns promote", ErrNotCovered)
	case b.Position().CanCastle():
		return nil, fmt.Errorf("%w: it has a castling right", ErrNotCovered)
	}
	return b, nil
}

func hasCubicPawns(p *chess.Position) bool {
	return p.IsCubic() && p.Men(chess.White, chess.Pawn)|p.Men(chess.Black, chess.Pawn) != 0
}

// mayCastle errs towards yes: the men may have moved away and come back.
func (p *prober) mayCastle(position *chess.Position, c chess.Color) bool {
	return p.castlingMen[c].Has(position.King(c)) && p.castlingMen[c]&position.Men(c, chess.Rook) != 0
}

// ProbeWDL implements game.WDLProber.
func (p *prober) ProbeWDL(board game.Board, depth int) (result game.Probe, known bool) {
	b := board.(*chess.Board)
	position := b.Position()
	if men := position.Occupied().Count(); men > p.Limit || men == p.Limit && depth < p.Depth ||
		hasCubicPawns(position) || p.mayCastle(position, chess.White) || p.mayCastle(position, chess.Black) {
		return result, false
	}
	wdl, err := p.set.resolveWDL(b)
	return p.outcome(wdl), err == nil
}

// outcome returns a table's result as the search takes it.
func (p *prober) outcome(result WDL) game.Probe {
	if p.CursedWins || result == Win || result == Loss {
		return game.Probe{WDL: result.sign()}
	}
	return game.Probe{Cursed: result.sign()}
}

// RankRoot implements game.WDLProber.
func (p *prober) RankRoot(board game.Board, earlier []uint64, moves []game.Move) (ranked []game.RankedMove, progress bool) {
	b, err := covers(board)
	if err != nil || b.Position().Occupied().Count() > p.Limit {
		return nil, false
	}
	ranked = p.rankByDTZ(b, earlier, moves)
	if ranked != nil {
		return ranked, true
	}
	return p.rankByWDL(b, moves), false
}

const (
	// maxDTZ is above any DTZ that a file can hold.
	maxDTZ = 1 << 18
	// safeClock is the halfmove clock by which a win must reset it for the search to have
	// a free choice. The plies to spare cover the rounding of DTZ.
	safeClock = game.HalfmoveLimit - 10
)

func (p *prober) rankByDTZ(b *chess.Board, earlier []uint64, moves []game.Move) (ranked []game.RankedMove) {
	clock := min(int(b.Facts().HalfmoveClock), game.HalfmoveLimit-1)
	keys := append(slices.Clone(earlier), b.Facts().Key)
	slices.Sort(keys)
	repeated := len(slices.Compact(slices.Clone(keys))) < len(keys)
	for _, m := range moves {
		dtz, err := p.set.moveDTZ(b, m, Draw)
		if err != nil {
			return nil
		}
		if i, seen := slices.BinarySearch(keys, b.Make(m).Key); seen && i+1 < len(keys) && keys[i+1] == keys[i] {
			dtz = 0 // It is the third time.
		}
		b.Unmake()
		ranked = append(ranked, p.rank(m, dtz, clock, repeated))
	}
	return ranked
}

func (p *prober) rank(m game.Move, dtz, clock int, repeated bool) game.RankedMove {
	r := game.RankedMove{Move: m, Known: true}
	switch {
	case dtz > 0 && clock+dtz <= safeClock && !repeated:
		r.Rank, r.WDL = maxDTZ, 1
	case dtz > 0:
		r.Rank, r.WDL = maxDTZ-dtz, 1
	case dtz < 0 && clock-2*dtz < game.HalfmoveLimit: // The winner can waste every other move.
		r.Rank, r.WDL = -maxDTZ, -1
	case dtz < 0:
		r.Rank, r.WDL = -maxDTZ-dtz, -1
	}
	r.Plies = max(dtz, -dtz)
	switch end := clock + r.Plies; {
	case p.CursedWins:
	case end > game.HalfmoveLimit:
		r.WDL, r.Cursed, r.Plies = 0, r.WDL, 0
	case end == game.HalfmoveLimit && clock > 0 && r.Plies > 1:
		r.Known = false // The distance may be a ply short, and there is none to spare.
	}
	return r
}

func (p *prober) rankByWDL(b *chess.Board, moves []game.Move) (ranked []game.RankedMove) {
	for _, m := range moves {
		clock := b.Make(m).HalfmoveClock
		reply, err := p.set.resolveWDL(b)
		b.Unmake()
		if err != nil {
			return nil
		}
		result := p.outcome(-reply)
		known := result.WDL == 0 || clock <= 1 || p.CursedWins
		ranked = append(ranked, game.RankedMove{Move: m, Rank: int(-reply), WDL: result.WDL, Cursed: result.Cursed, Known: known})
	}
	return ranked
}
