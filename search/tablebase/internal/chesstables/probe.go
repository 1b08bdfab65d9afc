package chesstables

import (
	"errors"
	"fmt"

	"github.com/cubist-engine/cubist/engine/chess"
	"github.com/cubist-engine/cubist/internal/board/bitboard"
	"github.com/cubist-engine/cubist/internal/board/dtz"
	"github.com/cubist-engine/cubist/internal/board/game"
)

var (
	errNoTable  = errors.New("there is no table")
	errCastling = errors.New("the tables have no positions with a right to castle")
)

// placementOf takes a position of up to MaxPieces.
func placementOf(position *chess.Position) placement {
	p := placement{ending: Ending{cubic: position.IsCubic()}, side: position.Side()}
	for color := range chess.Color(2) {
		a := &p.ending.armies[color]
		for men := position.Army(color) &^ bitboard.Of(position.King(color)); men != 0; men = men.Rest() {
			role := position.RoleAt(men.First())
			p.insert(man{role, color, men.First()})
			a.men[role]++
		}
		for role := chess.Knight; role <= chess.Queen; role++ {
			a.stock[role] = uint8(position.Stock(color).Count(role))
		}
	}
	p.ending.reduce()
	return p
}

func (ts *Tables) entry(p *placement, whiteKing, blackKing square) (dtz.Value, error) {
	l := ts.locate(p)
	if l.table == nil {
		return dtz.Draw, errNoTable
	}
	entry, err := l.table.file.At(l.offset + l.kingOffset(chess.White, whiteKing) + l.kingOffset(chess.Black, blackKing))
	return dtz.Value(entry), err
}

// value returns a position's value without regard to the halfmove clock. It does not allocate.
func (ts *Tables) value(position *chess.Position) (dtz.Value, error) {
	if position.Occupied().Count() > ts.cardinality {
		return dtz.Draw, errNoTable
	}
	if position.CanCastle() {
		return dtz.Draw, errCastling
	}
	p := placementOf(position)
	whiteKing := position.King(chess.White)
	blackKing := position.King(chess.Black)
	entry, err := ts.entry(&p, whiteKing, blackKing)
	if skipped := position.EnPassant(); skipped != 0 && err == nil {
		for _, next := range p.enPassant(make([]placement, 0, 2), bitboard.Of(skipped).Forward(p.side^1).First()) {
			if !next.legalRow(next.occupied(), whiteKing).Has(blackKing) {
				continue
			}
			after, err := ts.entry(&next, whiteKing, blackKing)
			if err != nil {
				return dtz.Draw, err
			}
			entry = withCapture(entry, after)
		}
	}
	return valueOf(entry), err
}

// Lookup returns the value of a board's position without regard to the halfmove clock, or why it is not known.
func (ts *Tables) Lookup(board game.Board) (dtz.Value, error) {
	position := board.(*chess.Board).Position()
	v, err := ts.value(position)
	if !errors.Is(err, errNoTable) {
		return v, err
	}
	if men := position.Occupied().Count(); men > MaxPieces {
		return v, fmt.Errorf("%w for %d men", err, men)
	}
	p := placementOf(position)
	return v, fmt.Errorf("%w for %s", err, new(p.ending.stored()))
}

// Probe gives as the distance a whole halfmove clock for each zeroing move that could still be made, and
// then the moves to the next. Plies would not fit in game.MaxDistance. It does not know a position that
// is mate, so that the search scores it as one, and prefers it to any other win.
func (ts *Tables) Probe(board game.Board) (result game.Probe, known bool) {
	position := board.(*chess.Board).Position()
	v, err := ts.value(position)
	if err != nil || v == dtz.GameOver {
		return result, false
	}
	pawns := [2]set{position.Men(chess.White, chess.Pawn), position.Men(chess.Black, chess.Pawn)}
	captures := position.Occupied().Count() - 2
	rotations := (pawns[0] | pawns[1]).Count()
	return game.Probe{
		WDL:      v.At(int(board.Facts().HalfmoveClock)).WDL(),
		Distance: (game.HalfmoveLimit/2+1)*(captures+rotations+stepsLeft(pawns)) + (v.Plies()+1)/2,
	}, true
}
