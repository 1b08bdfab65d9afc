// Package chesseval is the classical evaluation and the NNUE inputs of chess and
// Cubic Chess.
package chesseval

import (
	"github.com/cubist-engine/cubist/engine/chess"
	"github.com/cubist-engine/cubist/eval/internal/terms"
	"github.com/cubist-engine/cubist/internal/board/bitboard"
	"github.com/cubist-engine/cubist/internal/board/game"
)

type (
	set    = bitboard.Set
	square = bitboard.Square
)

// Evaluator scores positions. It holds a cache, so each search thread needs its own.
type Evaluator struct {
	weights *Weights
	// stockAware is false for chess, and for judging Cubic as if it were chess.
	stockAware bool
	pawnCache  [pawnCacheSize]pawnEntry
	scratch    pawnEntry

	// What follows belongs to the position being scored.
	p     *chess.Position
	pawns *pawnEntry
	sides [2]side
}

// side is what the evaluation has found out about one side so far.
type side struct {
	color      chess.Color
	faces      uint8  // bit r is set if a pawn can rotate to role r
	attacks    [8]set // by role; entry 0 is by any
	twice      set    // attacked by two men or more
	zone       set    // the squares around the king
	kingAttack int    // on the enemy king, in levels of danger
	phase      int    // phase points of pieces on the board and usable in stock
	carriers   int
}

// New returns an evaluator that applies a table of weights.
func New(weights *Weights, stockAware bool) *Evaluator {
	return &Evaluator{weights: weights, stockAware: stockAware, sides: [2]side{{color: chess.White}, {color: chess.Black}}}
}

// Evaluate returns the score in centipawns for the side to move.
func (e *Evaluator) Evaluate(board game.Board) int {
	e.p = board.(*chess.Board).Position()
	parts := e.parts(e.cachedPawns())
	return parts.Score(e.p.Side())
}

// Weights returns the weights, which the caller may change between calls of Parts.
func (e *Evaluator) Weights() any { return e.weights }

// Parts evaluates without the cache.
func (e *Evaluator) Parts(board game.Board) terms.Parts {
	e.p, e.pawns = board.(*chess.Board).Position(), &e.scratch
	e.scratch = pawnEntry{}
	return e.parts(e.pawnsOf(chess.White)+e.shelter(chess.White), e.pawnsOf(chess.Black)+e.shelter(chess.Black))
}

// parts adds everything else to the two sides' sums for pawns and shelter.
func (e *Evaluator) parts(whiteSum, blackSum weight) terms.Parts {
	white, black := &e.sides[chess.White], &e.sides[chess.Black]
	whiteSum += e.initSide(white)
	blackSum += e.initSide(black)
	whiteSum += e.pieces(white, black)
	blackSum += e.pieces(black, white)
	parts := terms.Parts{
		Sums:  [2]weight{whiteSum + e.relations(white, black), blackSum + e.relations(black, white)},
		Phase: min(white.phase+black.phase, terms.Full),
	}
	parts.Sums[e.p.Side()] += e.weights.Threats.Tempo
	if parts.Blended() < 0 {
		white, black = black, white
	}
	parts.Scale = e.scaleFactor(white, black)
	return parts
}

// initSide starts a side's attack maps, and values its stock.
func (e *Evaluator) initSide(us *side) weight {
	ahead := e.p.Men(us.color, chess.Pawn).Forward(us.color)
	king := e.p.King(us.color)
	west := ahead.West()
	east := ahead.East()
	around := bitboard.King(king)
	us.attacks[0] = west | east | around
	us.attacks[chess.Pawn] = west | east
	us.attacks[chess.King] = around
	us.twice = west&east | (west|east)&around
	us.zone = around | around.Forward(us.color)
	us.kingAttack, us.phase = 0, 0
	if e.stockAware {
		return e.stock(us)
	}
	return 0
}

// relations scores what depends on both sides' attacks.
func (e *Evaluator) relations(us, them *side) weight {
	sum := e.kingSafety(us, them) + e.threats(us, them)
	if passed := e.pawns.passed & e.p.Army(us.color); passed != 0 {
		sum += e.passedPawns(us, them, passed)
	}
	if them.phase == 0 && us.phase >= phaseOf[chess.Rook] {
		sum += e.mopUp(us, them)
	}
	return sum
}

// relative returns a square as seen from a side's own end of the board.
func relative(c chess.Color, s square) square { return s ^ c&1*56 }

// inward returns a square's distance from the nearer of the a- and h-files.
func inward(s square) square { return (s ^ s>>2&1*7) & 3 }

// psqtIndex gives each side's squares their index in a table of placement.
var psqtIndex = func() (table [2][64]uint8) {
	for s := range square(64) {
		table[chess.White][s] = s>>3<<2 | inward(s)
		table[chess.Black][relative(chess.Black, s)] = table[chess.White][s]
	}
	return table
}()

func placement(c chess.Color, s square) uint8 { return psqtIndex[c&1][s&63] & 31 }
