package search_test

import (
	"context"
	"maps"
	"testing"

	"pgregory.net/rapid"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/testutil"
	"github.com/cubist-engine/cubist/search"
)

// eager lets the proof-number search do nearly all the work.
var eager = map[string]int{"MateSearchDelay": 0, "MateSearchPercent": 1000, "MateSearchLimit": 200, "MateSearchLeadPercent": 1000}

// kingHunt is Edward Lasker against George Thomas, London 1912: mate in 7, by a queen sacrifice.
const kingHunt = "rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ - "

func TestALongSacrificeIsProvedBeforeAlphaBetaSeesIt(t *testing.T) {
	mate := func(fen string, tuning map[string]int) int {
		g := testutil.Game(t, chess, fen)
		r := newEngine(t, search.Options{Tuning: tuning}).Search(t.Context(), g, search.Limits{Depth: 6}, nil)
		moves, _ := r.Lines[0].Score.Mate()
		if err := g.Play(g.UCILine(r.Lines[0].Moves)...); err != nil || moves != 0 && g.Outcome().Result != engine.WhiteWins {
			t.Errorf("the line ends in %s, %v", g.FEN(), err)
		}
		return moves
	}
	if with, without := mate(kingHunt+"0 11", eager), mate(kingHunt+"0 11", map[string]int{"MateSearchLimit": 0}); with < 7 || without != 0 {
		t.Errorf("mate in %d with it, and in %d without", with, without)
	}
}

func TestASacrificeIsFollowedThroughByTheShortestSearches(t *testing.T) {
	// The proof must come before alpha-beta finds the mate, and the delay must outlast a search of one ply.
	early := maps.Clone(eager)
	early["MateSearchDelay"] = 1000
	e, g := newEngine(t, search.Options{Tuning: early}), testutil.Game(t, chess, kingHunt+"0 11")
	line := e.Search(t.Context(), g, search.Limits{Depth: 8}, nil).Lines[0]
	if err := g.Play(g.UCILine(line.Moves)[:2]...); err != nil {
		t.Fatal(err)
	}
	before, _ := line.Score.Mate()
	if after, _ := e.Search(t.Context(), g, search.Limits{Depth: 1}, nil).Lines[0].Score.Mate(); before < 7 || after < 1 || after >= before {
		t.Errorf("mate in %d, and a move later in %d", before, after)
	}
}

func TestTheMateSearchGoesOnLongerOnlyInADecidedGame(t *testing.T) {
	for fen, decided := range map[string]bool{
		"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1":   false,
		"rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1":   true,
		"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w KQkq - 0 1":   true,
		"rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 20 11": false,
	} {
		nodes := func(tuning map[string]int) uint64 {
			tuning["MateSearchDelay"], tuning["MateSearchLimit"] = 0, 1
			return newEngine(t, search.Options{Tuning: tuning}).Search(t.Context(), testutil.Game(t, chess, fen), search.Limits{Depth: 8}, nil).Nodes
		}
		if with, without := nodes(map[string]int{}), nodes(map[string]int{"MateSearchLead": 32000}); with > without*3/2 != decided {
			t.Errorf("%s: %d nodes with the rule, and %d without", fen, with, without)
		}
	}
}

func TestAProofNumberMateNeverOutrunsTheClock(t *testing.T) {
	// The ladder takes three moves, none of them a capture. Giving up a rook wins too, so it takes some depth to prefer the ladder.
	for clock, want := range map[string]bool{"95": true, "96": false} {
		g := testutil.Game(t, chess, "8/8/1k6/6R1/7R/8/8/7K w - - "+clock+" 90")
		r := newEngine(t, search.Options{Tuning: eager}).Search(t.Context(), g, search.Limits{Depth: 13}, nil)
		if _, isMate := r.Lines[0].Score.Mate(); isMate != want {
			t.Errorf("%s: %s", g.FEN(), r.Lines[0].Score)
		}
	}
}

func TestEveryProofNumberMateIsConfirmedByTheExhaustiveSearch(t *testing.T) {
	e, exact, mates := newEngine(t, search.Options{HashMB: 1, Tuning: eager}), newEngine(t, search.Options{Tuning: map[string]int{"MateSearchLimit": 0}}), 0
	check := func(t testutil.Failer, g *engine.Game) {
		r := e.Search(context.Background(), g, search.Limits{Depth: 3}, nil)
		if moves, _ := r.Lines[0].Score.Mate(); moves > 0 && moves <= 3 {
			mates++
			if exact.Search(context.Background(), g, search.Limits{Mate: moves, Moves: []engine.Move{r.Best()}}, nil).NoMate != 0 {
				t.Fatal(g.FEN(), g.SAN(r.Best()), "does not mate in", moves)
			}
		}
	}
	for _, known := range knownMates(t) {
		check(t, known.game)
	}
	testutil.Check(t, func(t *rapid.T) { check(t, testutil.RandomGame(t)) })
	if mates < 20 {
		t.Errorf("only %d mates were found", mates)
	}
}
