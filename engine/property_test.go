package engine_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/internal/testutil"
)

// everyPosition checks a property of each position of random games.
func everyPosition(t *testing.T, property func(*rapid.T, *engine.Game)) {
	t.Helper()
	testutil.Check(t, func(t *rapid.T) {
		for g, more := testutil.RandomGame(t), true; more; more = g.Undo() {
			property(t, g)
		}
	})
}

func TestUnmakeRestoresEverything(t *testing.T) {
	everyPosition(t, func(t *rapid.T, g *engine.Game) {
		board, _ := g.Snapshot(1)
		facts, before := *board.Facts(), slices.Clone(new(game.List).Legal(board))
		for _, ranked := range before {
			board.Make(ranked.Move())
			board.Unmake()
		}
		if *board.Facts() != facts || board.FEN() != g.FEN() || !slices.Equal(before, new(game.List).Legal(board)) {
			t.Fatalf("%s became %s", g.FEN(), board.FEN())
		}
	})
}

func TestFENRoundTripsAndIncrementalKeysEqualFreshOnes(t *testing.T) {
	everyPosition(t, func(t *rapid.T, g *engine.Game) {
		fresh := testutil.Game(t, g.Rules(), g.FEN())
		played, _ := g.Snapshot(0)
		read, _ := fresh.Snapshot(0)
		if fresh.FEN() != g.FEN() || *played.Facts() != *read.Facts() || len(fresh.Warnings()) > 0 {
			t.Fatalf("%s read back as %s %v\n%+v\n%+v", g.FEN(), fresh.FEN(), fresh.Warnings(), played.Facts(), read.Facts())
		}
	})
}

func TestMovesRoundTripInBothNotations(t *testing.T) {
	everyPosition(t, func(t *rapid.T, g *engine.Game) {
		for _, m := range g.LegalMoves() {
			for _, text := range []string{g.UCI(m), g.SAN(m)} {
				if back, err := g.Parse(text); back != m {
					t.Fatalf("%s in %s read back as %s (%v)", text, g.FEN(), g.UCI(back), err)
				}
			}
		}
	})
}

func TestCountingAgreesWithListing(t *testing.T) {
	everyPosition(t, func(t *rapid.T, g *engine.Game) {
		if board, _ := g.Snapshot(0); int(board.Perft(1)) != len(g.LegalMoves()) {
			t.Fatalf("%s: counted %d, listed %d", g.FEN(), board.Perft(1), len(g.LegalMoves()))
		}
	})
}

// The table may hand the search any code at all.
func TestOnlyLegalCodesDecode(t *testing.T) {
	testutil.Check(t, func(t *rapid.T) {
		g := testutil.RandomGame(t)
		board, _ := g.Snapshot(0)
		var decoded []engine.Move
		for code := range 1 << 16 {
			if m := board.Decode(game.Code(code)); m != game.NoMove {
				decoded = append(decoded, m)
			}
		}
		legal := g.LegalMoves()
		slices.Sort(legal)
		if slices.Sort(decoded); !slices.Equal(decoded, legal) {
			t.Fatalf("%s: decoded %x, want %x", g.FEN(), decoded, legal)
		}
	})
}

func TestTacticalAndQuietMovesAreMarkedAsSuch(t *testing.T) {
	everyPosition(t, func(t *rapid.T, g *engine.Game) {
		board, _ := g.Snapshot(0)
		var list game.List
		board.Tactical(&list)
		tactical := list.Len
		board.Quiet(&list)
		for i, ranked := range list.All() {
			if ranked.Move().IsTactical() != (i < tactical) {
				t.Fatalf("%s: %s is in the wrong list", g.FEN(), board.UCI(ranked.Move()))
			}
		}
	})
}

func TestAGameCanBeTakenBackAnyDistanceAndSoCanItsClone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := testutil.RandomGame(t).Start()
		fens := []string{g.FEN()}
		for range 12 {
			for range rapid.IntRange(0, 20).Draw(t, "forward") {
				if moves := g.LegalMoves(); len(moves) > 0 {
					m := rapid.SampledFrom(moves).Draw(t, "move")
					want := g.SAN(m)
					if san, err := g.MakeAndAppendSAN(nil, m); err != nil || string(san) != want {
						t.Fatalf("got %s, %v; want %s", san, err, want)
					}
					fens = append(fens, g.FEN())
				}
			}
			if rapid.Bool().Draw(t, "clone") {
				g = g.Clone()
			}
			for range rapid.IntRange(0, min(g.Plies(), 12)).Draw(t, "back") {
				fens = fens[:len(fens)-1]
				if !g.Undo() || g.FEN() != fens[len(fens)-1] {
					t.Fatalf("got %s, want %s", g.FEN(), fens[len(fens)-1])
				}
			}
		}
	})
}
