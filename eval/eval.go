// Package eval says what a position is worth without searching it.
package eval

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/eval/internal/evalfile"
	"github.com/cubist-engine/cubist/eval/internal/simd"
	"github.com/cubist-engine/cubist/eval/internal/terms"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// Kind is a way to evaluate.
type Kind string

// The kinds of evaluation.
const (
	// Network is the NNUE, trained on Cubist's own games. Under rules that have no network it is Classical.
	Network Kind = "network"
	// Classical is a sum of hand-written terms that knows each game's rules.
	Classical Kind = "classical"
	// StockBlind judges Cubic Chess as if it were chess. It is the baseline for
	// what knowing about stocks is worth. In other games it is Classical.
	StockBlind Kind = "stockblind"
)

// Kinds lists the kinds of evaluation, the default first.
func Kinds() []Kind { return []Kind{Network, Classical, StockBlind} }

// VectorPath names the code that networks run on here: AVX-512 VNNI, AVX-512,
// AVX2, NEON, SWAR or portable. All give the same scores.
func VectorPath() string { return simd.Path() }

// Evaluator scores the positions of one game for one search thread.
type Evaluator interface {
	// Evaluate returns the score for the side to move, before it is normalised. It does not allocate.
	Evaluate(game.Board) int
}

// Model is a choice of evaluation. The zero value is the default.
type Model struct {
	Kind Kind
	// File, if set, stands in for what is built in, wherever [Model.CheckFor] has no objection.
	File *File
	// Raw leaves a network's scores on the scale that it is trained in, and not normalised so that +1.00 wins half its games.
	Raw bool
}

func (m Model) kind() Kind { return cmp.Or(m.Kind, Network) }

// Check reports a kind that does not exist.
func (m Model) Check() error {
	if !slices.Contains(Kinds(), m.kind()) {
		return fmt.Errorf("%s is not an evaluation; choose from %s", game.Quote(string(m.Kind)), strings.Trim(fmt.Sprint(Kinds()), "[]"))
	}
	return nil
}

// CheckFor reports a file that is of another kind, or for another game than this one.
func (m Model) CheckFor(g *engine.Game) error {
	if m.File == nil {
		return nil
	}
	board, _ := g.Snapshot(0)
	return m.File.check(m.kind(), g.Rules(), board)
}

// New returns an evaluator for positions of the same size as a board. The rules must be a game's own, from [engine.Game.Rules].
func (m Model) New(rules engine.Rules, board game.Board) Evaluator {
	if file := m.file(Network, rules, board); file != nil {
		e := file.NewNetwork()
		e.CorrectEndgame = evalfile.VariantOf(rules.Variant).CorrectEndgame
		if !m.Raw {
			e.Pawn = file.Curve.Pawn()
		}
		return e
	}
	return m.newClassical(rules, board)
}

// Evaluate returns the static evaluation of a game's current position, in
// centipawns for the side to move. It searches nothing, so it does not see a
// capture that is about to be made, or that the game is over.
func (m Model) Evaluate(g *engine.Game) int {
	board, _ := g.Snapshot(0)
	evaluator := m.New(g.Rules(), board)
	if n, ok := evaluator.(game.Normaliser); ok {
		return n.Normalise(evaluator.Evaluate(board))
	}
	return evaluator.Evaluate(board)
}

func (m Model) newClassical(rules engine.Rules, board game.Board) terms.Linear {
	if m.Kind == StockBlind && rules.Variant == engine.Cubic {
		rules.Variant = engine.Chess
	}
	if file := m.file(Classical, rules, board); file != nil {
		return file.NewLinear()
	}
	return evalfile.VariantOf(rules.Variant).Classical()
}

// file returns the network or the classical weights to use, or nil if there are none.
func (m Model) file(kind Kind, rules engine.Rules, board game.Board) *evalfile.File {
	switch {
	case kind == Network && m.kind() != Network:
		return nil
	case m.File != nil && kind == m.kind() && m.File.check(kind, rules, board) == nil:
		return m.File.content
	}
	return builtIn(kind, rules, board)
}

// CanWin reports whether a side has the material to win a game, unless the other walks into mate.
func CanWin(g *engine.Game, side engine.Color) bool {
	canWin := evalfile.VariantOf(g.Rules().Variant).CanWin
	board, _ := g.Snapshot(0)
	return canWin == nil || canWin(board, uint8(side))
}

// Chances returns a function that gives the shares of games that are won and lost from
// a score, as measured in self-play, with as much material as a game's current position has.
func (m Model) Chances(g *engine.Game) func(centipawns float64) (win, loss float64) {
	board, _ := g.Snapshot(0)
	return m.curve(g.Rules(), board).At(evalfile.VariantOf(g.Rules().Variant).Material(board)).Chances
}

// curve returns the one for the scores that the model gives.
func (m Model) curve(rules engine.Rules, board game.Board) evalfile.Curve {
	file := m.file(m.kind(), rules, board)
	if file != nil && file.Network != nil && !m.Raw {
		return file.Curve.Shown()
	}
	// All of a variant's evaluations have one raw scale, so its network's curve can serve the rest.
	if unpack := unpacked[rules.Variant+"."+string(Network)]; file == nil && unpack != nil {
		file = unpack()
	}
	if file != nil {
		return file.Curve
	}
	return evalfile.Curve{Margin: 100, Spread: 100}
}
