package chess

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"github.com/cubist-engine/cubist/internal/board/bitboard"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// StartFEN is the start position of chess and of Cubic Chess.
const StartFEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

// StartBoard returns the start position.
func StartBoard(rules Rules) *Board {
	start := *startPosition()
	start.cubic = rules.Cubic
	return newBoard(&start, 0, rules.Chess960, 0)
}

var startPosition = sync.OnceValue(func() *Position {
	b, _, _ := NewBoard(StartFEN, Rules{}) // It is a valid FEN.
	return b.top
})

// NewBoard reads a FEN. Castling rights and an en passant square that the board
// contradicts are dropped, each with a warning.
func NewBoard(fen string, rules Rules) (b *Board, warnings []string, err error) {
	fields, err := game.SplitFEN(fen)
	if err != nil {
		return nil, nil, err
	}
	p := &Position{cubic: rules.Cubic}
	if fields.Side == Black {
		p.switchSide()
	}
	p.facts.HalfmoveClock = fields.HalfmoveClock
	men, stocks, hasStocks := strings.Cut(fields.Board, "[")
	if err := p.readPlacement(men); err != nil {
		return nil, nil, err
	}
	if hasStocks {
		if err := p.readStocks(stocks); err != nil {
			return nil, nil, err
		}
	}
	if err := p.validate(); err != nil {
		return nil, nil, err
	}
	if warnings, err = p.readCastling(fields.Castling, rules.Chess960); err != nil {
		return nil, nil, err
	}
	dropped, err := p.readEnPassant(fields.EnPassant)
	if err != nil {
		return nil, nil, err
	}
	return newBoard(p, 2*(fields.MoveNumber-1)+int(fields.Side), rules.Chess960, 0), append(warnings, dropped...), nil
}

func (p *Position) readPlacement(field string) error {
	layout, err := game.ParseLayout(field, "PNBRQKpnbrqk")
	if err != nil {
		return err
	}
	if layout.Files != 8 || layout.Ranks != 8 {
		return fmt.Errorf("board: it has %d files and %d ranks, not 8 of each", layout.Files, layout.Ranks)
	}
	for s, cell := range layout.Cells {
		if cell != game.EmptyCell {
			p.put(pieceLettered(cell), square(s))
		}
	}
	return nil
}

// readStocks reads what follows the opening bracket.
func (p *Position) readStocks(field string) error {
	letters, closed := strings.CutSuffix(field, "]")
	switch {
	case !closed:
		return errors.New("stock: the closing ] is missing")
	case letters == "" || letters == "-":
		return nil
	case !p.cubic:
		return errors.New("stock: only Cubic Chess has stocks, and the variant is chess")
	}
	for _, letter := range letters {
		if !strings.ContainsRune("QRBNqrbn", letter) {
			return fmt.Errorf("stock: %q is not a queen, rook, bishop or knight", letter)
		}
		man := pieceLettered(byte(letter))
		if p.stocks[man.color()].total() == maxStock {
			return fmt.Errorf("stock: %s has more than %d pieces", game.SideName(man.color()), maxStock)
		}
		p.stock(man.color(), man.role())
	}
	return nil
}

// maxMen is of both sides together, since games at odds may give one more than half.
const maxMen = 32

// validate finds the kings, checks and pins. It refuses an impossible position
// where that would break the rules or overflow the engine's fixed-size lists.
func (p *Position) validate() error {
	if men := p.Occupied().Count(); men > maxMen {
		return fmt.Errorf("board: it has %d men, but the most is %d", men, maxMen)
	}
	for c := White; c <= Black; c++ {
		name := game.SideName(c)
		kings := p.Men(c, King)
		pawns := p.Men(c, Pawn)
		switch {
		case kings == 0:
			return fmt.Errorf("board: %s has no king", name)
		case kings.Many():
			return fmt.Errorf("board: %s has %d kings", name, kings.Count())
		case pawns&homeRank(c) != 0:
			return fmt.Errorf("board: %s's pawn on %s is on its own first rank", name, game.SquareName((pawns & homeRank(c)).First()))
		case pawns&lastRank(c) != 0 && !p.cubic:
			return fmt.Errorf("board: %s's pawn on %s is on the last rank, which only Cubic Chess allows", name, game.SquareName((pawns & lastRank(c)).First()))
		}
		p.kings[c] = kings.First()
	}
	us := p.Side()
	if p.attackers(p.kings[us^1], p.Occupied())&p.colors[us] != 0 {
		return fmt.Errorf("side to move: %s is in check, but it is %s's turn", game.SideName(us^1), game.SideName(us))
	}
	p.updateChecks()
	if n := p.checkers.Count(); n > 2 {
		return fmt.Errorf("board: %s is in check from %d men, but one move can give only two checks", game.SideName(us), n)
	}
	return nil
}

func (p *Position) readEnPassant(field string) (warnings []string, err error) {
	if field == "-" {
		return nil, nil
	}
	target, ok := game.ParseSquare(field)
	if !ok {
		return nil, fmt.Errorf("en passant: %s is not a square", game.Quote(field))
	}
	them := p.Side() ^ 1
	path := bitboard.Of(target) | bitboard.Of(target-pawnStep(them))
	if !thirdRank(them).Has(target) || path&p.Occupied() != 0 || !p.Men(them, Pawn).Has(target+pawnStep(them)) {
		return []string{fmt.Sprintf("en passant square %s dropped: no pawn of %s's has just passed it", field, game.SideName(them))}, nil
	}
	p.setEnPassant(target)
	return nil, nil
}

// FEN writes the current position.
func (b *Board) FEN() string {
	p, layout := b.top, b.Diagram()
	text := layout.AppendBoard(make([]byte, 0, 96))
	if p.cubic {
		text = append(append(append(append(text, '['), layout.Stocks[White]...), layout.Stocks[Black]...), ']')
	}
	text = append(text, ' ', "wb"[p.Side()], ' ')
	text = append(p.appendCastling(text, b.chess960), ' ')
	if p.epSquare == 0 {
		text = append(text, '-')
	} else {
		text = game.AppendSquare(text, p.epSquare)
	}
	text = strconv.AppendInt(append(text, ' '), int64(p.facts.HalfmoveClock), 10)
	return string(strconv.AppendInt(append(text, ' '), int64(b.MoveNumber()), 10))
}
