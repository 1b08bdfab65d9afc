// Package classical is the hand-written evaluation of chess and Cubic Chess.
// It imports the rules of chess and nothing above them.
package classical

import (
	"github.com/cubist-engine/cubist/engine/chess"
	"github.com/cubist-engine/cubist/eval/internal/terms"
	"github.com/cubist-engine/cubist/internal/bitboard"
	"github.com/cubist-engine/cubist/internal/game"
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

	// What follows belongs to the position being scored.
	p     *chess.Position
	pawns *pawnEntry
	sides [2]side
}

// side is what the evaluation has found out about one side so far.
type side struct {
	terms.Tally
	attacks  [8]set // by role; entry 0 is by any
	twice    set    // attacked by two men or more
	zone     set    // the squares around the king
	pressure int    // on the enemy king, in levels of danger
	force    int    // phase points of pieces on the board and usable in stock
	faces    uint8  // bit r is set if a pawn can rotate to role r
	carriers int
}

// New returns an evaluator that applies a table of weights.
func New(weights *Weights, stockAware bool) *Evaluator {
	return &Evaluator{weights: weights, stockAware: stockAware}
}

// Evaluate returns the score in centipawns for the side to move.
func (e *Evaluator) Evaluate(board game.Board) int {
	p := board.(*chess.Board).Position()
	score := e.score(p, nil)
	if p.Side() == chess.Black {
		return -score
	}
	return score
}

// Trace takes the score apart, and returns the table that its weights are in.
func (e *Evaluator) Trace(board game.Board, trace *terms.Trace) (table any) {
	e.score(board.(*chess.Board).Position(), trace)
	return e.weights
}

// score returns White's score.
func (e *Evaluator) score(p *chess.Position, trace *terms.Trace) int {
	e.p = p
	white, black := &e.sides[chess.White], &e.sides[chess.Black]
	white.Tally, black.Tally = terms.Tally{Side: chess.White, Trace: trace}, terms.Tally{Side: chess.Black, Trace: trace}
	e.pawnStructure(trace != nil)
	e.survey(white)
	e.survey(black)
	e.pieces(white, black)
	e.pieces(black, white)
	e.relations(white, black)
	e.relations(black, white)
	e.sides[p.Side()].Add(&e.weights.Threats.Tempo)

	phase := min(white.force+black.force, terms.Full)
	score := (white.Sum - black.Sum).Blend(phase)
	scale := e.winnability(white, black)
	if score < 0 {
		scale = e.winnability(black, white)
	}
	if trace != nil {
		trace.Phase, trace.Scale = phase, scale
	}
	return score * scale / terms.Full
}

// survey starts a side's attack maps, and values its stock.
func (e *Evaluator) survey(us *side) {
	ahead, king := e.p.Men(us.Side, chess.Pawn).Forward(us.Side), e.p.King(us.Side)
	west, east, around := ahead.West(), ahead.East(), bitboard.King(king)
	us.attacks = [8]set{west | east | around, chess.Pawn: west | east, chess.King: around}
	us.twice = west&east | (west|east)&around
	us.zone = around | around.Forward(us.Side)
	us.pressure, us.force, us.faces, us.carriers = 0, 0, 0, 0
	if e.stockAware {
		e.stock(us)
	}
}

// relations scores what depends on both sides' attacks.
func (e *Evaluator) relations(us, them *side) {
	e.kingSafety(us, them)
	e.threats(us, them)
	if !e.stockAware {
		e.passedPawns(us, them)
	}
	if them.force == 0 && us.force >= forceOf[chess.Rook] {
		e.hunt(us, them)
	}
}

// relative returns a square as seen from a side's own end of the board.
func relative(c chess.Color, s square) square { return s ^ c&1*56 }

// inward returns a square's distance from the nearer of the a- and h-files.
func inward(s square) square { return (s ^ s>>2&1*7) & 3 }

// placement returns a square's index in a table of placement.
func placement(c chess.Color, s square) square { return (relative(c, s)>>3<<2 | inward(s)) & 31 }
