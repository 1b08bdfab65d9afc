package selfplay

import (
	"errors"
	"slices"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/eval"
	"github.com/cubist-engine/cubist/eval/train"
	"github.com/cubist-engine/cubist/eval/traindata"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// recipe is the loop's choices for one game. Those of the fit are package train's defaults.
// docs/internals/training.md has the matches behind them.
type recipe struct {
	shape train.Shape
	// randomPlies open a game, and captures is the most that an opening for an ending has.
	randomPlies, captures int
	// takeback is the lead that ends a plain game.
	takeback int
	// drawClock, unless zero, is the halfmove clock at which every kind of game is stopped.
	drawClock int
	// mayAnchor is set for the games in which anchored fits were measured.
	mayAnchor bool
}

// takebackPercent of a game's scale is the lead that expects 92% of the point.
const takebackPercent = 250

// rubiksPatience is the plies for which a game of Rubik's Checkers goes on from its opening without a capture.
const rubiksPatience = 26

func newRecipe(start *engine.Game) (r recipe, err error) {
	if start.Outcome().Over() {
		return r, errors.New("under these rules the game is over before its first move")
	}
	board, _ := start.Snapshot(0)
	diagram, pieces := board.Diagram(), 0
	for _, cell := range diagram.Cells {
		if cell != 0 && cell != game.EmptyCell {
			pieces++
		}
	}
	r.randomPlies, r.captures = 8, pieces*3/4
	r.mayAnchor = true
	r.takeback = train.UsualScale(start.Rules()) * takebackPercent / 100
	if start.Rules().Variant == engine.Rubiks {
		// Its level openings are nearly all drawn, so the random plies go on until the armies have met.
		r.randomPlies = max(14+10*(diagram.Ranks-5), r.randomPlies)
		r.drawClock = r.randomPlies + rubiksPatience
		r.mayAnchor = false
	}
	r.shape, err = train.NewestShape(start.Rules())
	return r, err
}

// mix returns the kinds of game that take turns. Most are plain. The others have odd
// material, big stocks, endings and shuffled starts, which a network would otherwise unlearn.
// Those that open with captures are played out, so they also show how a win is finished.
func (r recipe) mix(plain traindata.Recipe) recipeMix {
	const plainTurns = 9
	plain.DrawClock = r.drawClock
	middlegame, ending := plain, plain
	middlegame.Captures, ending.Captures = r.captures/2, r.captures
	plain.Takeback = r.takeback
	shuffled := plain
	for _, o := range engine.Options() {
		if rules := plain.Rules.With(o.Name, "true"); plain.Rules.ShuffledStart(0) == "" && rules.ShuffledStart(0) != "" {
			shuffled.Rules = rules
		}
	}
	return append(slices.Repeat(recipeMix{plain}, plainTurns), middlegame, ending, shuffled)
}

// Numbers of positions are for each of the network's weights.
const (
	// A generation adds a share of the games that are kept, within these bounds.
	fewestPerWeight, mostPerWeight, keptPerGeneration = 8, 32, 3
	// A generation that is cut short by the end of the run still has one part in shortestGeneration of its games.
	shortestGeneration = 4
	// windowPerWeight is where older games, of weaker networks, stop being worth their time.
	windowPerWeight = 256
	// filledPerWeight is the window that can be expected to replace the games which a starting network has learnt from.
	filledPerWeight = 128
)

// generationSize returns the positions to play for a network of some width, given those that are kept.
func (r recipe) generationSize(width, kept int) int {
	weights := r.shape.Weights(width)
	return min(max(kept/keptPerGeneration, fewestPerWeight*weights), mostPerWeight*weights)
}

// mayWiden reports whether a wider network is worth a try. After one has failed, it waits for half as many games again.
func mayWiden(generations []Generation) bool {
	since := 0
	for _, g := range slices.Backward(generations) {
		if g.Widened {
			return g.Promoted || since >= g.Window/2
		}
		since += g.Positions
	}
	return true
}

// window returns the first of some folders, which are the newest, until they have enough positions.
func (r recipe) window(kept []gameFolder, width int) []gameFolder {
	for i := range kept {
		if countPositions(kept[:i]) >= windowPerWeight*r.shape.Weights(width) {
			return kept[:i]
		}
	}
	return kept
}

// isFilling reports whether the loop started from a network, and has a window that is too small to replace that network's games.
func (r recipe) isFilling(s *loopState, g Generation) bool {
	return s.Start != "" && g.Window < filledPerWeight*r.shape.Weights(g.Width)
}

// anchors reports whether a generation is fitted from the starting network and anchored to it.
// A start that a few games have improved by much had little to keep.
func (r recipe) anchors(s *loopState, g Generation, startWidth int) bool {
	const largeGain = 50 // Elo
	gainedMuch := slices.ContainsFunc(s.Generations, func(earlier Generation) bool {
		lead, _ := earlier.Test.Elo()
		return lead > largeGain
	})
	return r.mayAnchor && r.isFilling(s, g) && g.Width == startWidth && !gainedMuch
}

// epochsPerGeneration is low because a game stays in the window for many generations, and more epochs overfit.
const epochsPerGeneration = 2

// fit returns the settings for a candidate. Its parent may be nil.
func (r recipe) fit(window []gameFolder, width int, parent *eval.File) train.Settings {
	s := train.Settings{
		Layout: r.shape.Layout(), Width: width, Epochs: train.DefaultEpochs,
		Lookahead: train.DefaultLookahead, ResultShare: train.DefaultResultShare,
	}
	if parent != nil {
		s.From, s.Epochs = parent.Path(), epochsPerGeneration
	}
	for _, folder := range window {
		s.Data = append(s.Data, folder.path)
	}
	return s
}

const (
	// Many short searches teach as well as fewer long ones, for as long as they find what the network does not know.
	firstNodes, mostNodes = 250, 20000
	// longerPercent is the nodes after a generation that gained nothing, as a share of those before.
	longerPercent = 125
)

// nodes returns those of a move in the next generation's games. They grow after a generation that has gained nothing, unless
// that has another cause: a wider network, or a window that is yet too small to add to what the start has learnt.
func (r recipe) nodes(s *loopState) int {
	last := s.last()
	if last.Number == 0 {
		return firstNodes
	}
	if last.Promoted || last.Widened || r.isFilling(s, last) {
		return last.Nodes
	}
	return max(min(last.Nodes*longerPercent/100, mostNodes), last.Nodes)
}

const (
	// referenceNodes is a move's search against the reference. It is fixed, so that the generations can be compared.
	referenceNodes = 1000
	// testNodesFactor is how many times as long as those of self-play the searches of a candidate's test are.
	testNodesFactor = referenceNodes / firstNodes
	// curveNodes is a move's search in the games that +1.00 is defined by.
	curveNodes = 2000
	// positionsPerMatchGame gives a generation's two matches about a tenth of its time.
	positionsPerMatchGame            = 7000
	fewestMatchGames, mostMatchGames = 1000, 4000
	matchGamesPerCurveGame           = 3
	// searchInNeurons is what a node is taken to cost apart from its neurons, in the cost of one neuron. On some machines it is
	// half this. But nodes are worth more Elo in so short a search than in a real game, so a match charges less for a neuron.
	searchInNeurons = 2000
)

func matchGamesFor(positions int) int {
	return min(max(positions/positionsPerMatchGame, fewestMatchGames), mostMatchGames) &^ 1
}

// testNodes returns a move's search in the match that decides a promotion. What a network has
// learnt from long searches shows only in longer ones.
func testNodes(g Generation) int { return max(testNodesFactor*g.Nodes, referenceNodes) }

// nodesAgainst returns the nodes that a network gets when its opponent gets some number.
// So a wider network has to earn its time, and yet a match does not depend on the machine.
func nodesAgainst(network, opponent *eval.File, nodes int) int {
	if opponent == nil {
		return nodes
	}
	return nodes * (searchInNeurons + opponent.Width()) / (searchInNeurons + network.Width())
}
