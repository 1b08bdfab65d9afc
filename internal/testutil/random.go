package testutil

import (
	"flag"
	"testing"

	"pgregory.net/rapid"

	"github.com/cubist-engine/cubist/engine"
)

// Check runs a property test from a fixed seed, unless -rapid.seed gives another.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		if err := seed.Value.Set("2008"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}

// Failer is the part of a test that both package testing and package rapid have.
type Failer interface {
	Helper()
	Fatal(...any)
}

// Game returns a game from a FEN, or from the start if it is empty, after some moves.
func Game(t Failer, rules engine.Rules, fen string, moves ...string) *engine.Game {
	t.Helper()
	g, err := engine.NewGame(rules, fen)
	if err == nil {
		err = g.Play(moves...)
	}
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// Start is where a random game begins.
type Start struct {
	Rules engine.Rules
	FEN   string
}

// Starts covers every variant and option, with positions from which the rare moves come soon.
func Starts() []Start {
	cubic := engine.Rules{Variant: "cubic"}
	chess := engine.Rules{Variant: "chess"}
	rubiks := engine.Rules{Variant: "rubiks"}
	const (
		castling = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
		lastRank = "n1n5/PPPk4/8/2p1p3/3P1P2/8/4Kppp/5N1N b - - 0 1"
	)
	return []Start{
		{cubic, ""}, {cubic, castling}, {cubic, lastRank},
		{cubic, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[QRBNqrbn] w KQkq - 0 1"},
		{chess, ""}, {chess, castling}, {chess, lastRank},
		{engine.Rules{Variant: "chess", Chess960: true}, "rr4kr/pppppppp/8/8/8/8/PPPPPPPP/RR4KR w HBhb - 0 1"},
		{rubiks, ""}, {rubiks, "8/2k1m1k1/8/2m1k1M1/3K4/2k1M1k1/1K3K2/8 w - - 0 1"},
		{engine.Rules{Variant: "rubiks", ForcedJumps: true}, ""},
		{engine.Rules{Variant: "rubiks", Board: "7x6"}, ""},
	}
}

// RandomGame plays random legal moves from one of Starts.
func RandomGame(t *rapid.T) *engine.Game {
	start := rapid.SampledFrom(Starts()).Draw(t, "start")
	g := Game(t, start.Rules, start.FEN)
	for _, choice := range rapid.SliceOfN(rapid.IntRange(0, 1<<16), rapid.IntRange(0, 90).Draw(t, "plies"), 90).Draw(t, "moves") {
		legal := g.LegalMoves()
		if len(legal) == 0 {
			break
		}
		// Rapid favours small numbers, and so would always take the first capture.
		if err := g.Make(legal[(choice+g.Plies())*7919%len(legal)]); err != nil {
			t.Fatal(err)
		}
	}
	return g
}
