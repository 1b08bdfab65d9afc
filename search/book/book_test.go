package book_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/internal/testutil"
	"github.com/cubist-engine/cubist/search"
	"github.com/cubist-engine/cubist/search/book"
)

var chess, cubic = engine.Rules{Variant: "chess"}, engine.Rules{Variant: "cubic"}

func Example() {
	g, _ := engine.NewGame(engine.Rules{Variant: "cubic"}, "")
	var builder book.Builder
	_ = g.Play("e4", "c5")
	_ = builder.AddGame(g, engine.BlackWins, 20)
	g.Undo()
	for _, e := range builder.Book(1).Entries(g) {
		fmt.Println(g.SAN(e.Move), "won", e.Wins, "of", e.Games)
	}
	// Output: c5 won 1 of 1
}

func must(t testutil.Failer, err error) {
	if err != nil {
		t.Fatal(err)
	}
}

func open(t testutil.Failer, path string) *book.Book {
	b, err := book.Open(path)
	must(t, err)
	return b
}

func list(b *book.Book, g *engine.Game) string {
	var moves []string
	for _, e := range b.Entries(g) {
		moves = append(moves, fmt.Sprintf("%s %d %d+%d=%d-%d", g.SAN(e.Move), e.Weight, e.Games, e.Wins, e.Draws, e.Losses))
	}
	return strings.Join(moves, ", ")
}

func fromGames(t *testing.T, rules engine.Rules, games ...string) *book.Builder {
	b := &book.Builder{}
	for _, text := range games {
		words := strings.Fields(text)
		must(t, b.AddGame(testutil.Game(t, rules, "", words[1:]...), engine.Result(words[0]), 6))
	}
	return b
}

var someGames = []string{"1-0 e4 e5 Nf3", "1-0 Nf3 e5 e4 Nc6", "1/2-1/2 e4 e5 Nf3 Nc6", "0-1 d4 d5", "* e4 c5", "1-0 Nf3 Nf6 Ng1 Ng8 Nf3 d5 d4"}

func TestResultsAreForTheMoverAndTranspositionsMeet(t *testing.T) {
	for _, rules := range []engine.Rules{chess, cubic} {
		builder := fromGames(t, rules, someGames...)
		for moves, want := range map[string]string{
			"":          "e4 4 3+1=1-0, Nf3 4 2+2=0-0, d4 0 1+0=0-1",
			"d4":        "d5 2 1+1=0-0",
			"e4 e5 Nf3": "Nc6 1 2+0=1-1",
			"Nf3 d5":    "", // It is past the sixth ply.
		} {
			if got := list(builder.Book(1), testutil.Game(t, rules, "", strings.Fields(moves)...)); got != want {
				t.Errorf("%s after %q: %s", rules.Variant, moves, got)
			}
		}
		if got := list(builder.Book(3), testutil.Game(t, rules, "")); got != "e4 4 3+1=1-0" {
			t.Errorf("with three games or more: %s", got)
		}
	}
}

func TestVersion1StillOpens(t *testing.T) {
	if got := list(open(t, "testdata/v1.book"), testutil.Game(t, cubic, "")); got != "e4 3 2+1=1-0, d4 0 1+0=0-1" {
		t.Error(got)
	}
}

func TestEveryMoveOfASavedGameIsFound(t *testing.T) {
	dir := t.TempDir()
	testutil.Check(t, func(t *rapid.T) {
		g, builder, name := testutil.RandomGame(t), &book.Builder{}, "a.book"
		if g.Rules().Variant == "chess" && g.Plies() > 0 && rapid.Bool().Draw(t, "polyglot") {
			name = "a.bin"
		}
		must(t, builder.AddGame(g, engine.Draw, engine.MaxPlies))
		must(t, builder.Book(1).Save(filepath.Join(dir, name)))
		b := open(t, filepath.Join(dir, name))
		for _, m := range slices.Backward(g.Moves()) {
			if g.Undo(); !slices.ContainsFunc(b.Entries(g), func(e book.Entry) bool { return e.Move == m && e.Weight == 1 }) {
				t.Fatalf("%s: no %s in %s", g.FEN(), g.SAN(m), list(b, g))
			}
		}
	})
}

func TestPickFollowsTheWeightsAndNeverRepeats(t *testing.T) {
	b := fromGames(t, cubic, "1-0 e4", "* e4", "* c4", "0-1 d4").Book(1)
	g, counts := testutil.Game(t, cubic, ""), map[string]int{}
	for seed := range uint64(2000) {
		counts[g.SAN(b.Pick(g, seed))]++
	}
	if len(counts) != 2 || counts["e4"] < 1420 || counts["e4"] > 1580 || g.SAN(b.Best(g)) != "e4" {
		t.Error(counts)
	}
	b, g = fromGames(t, cubic, "* Nf3 Nf6 Ng1 Ng8").Book(1), testutil.Game(t, cubic, "", "Nf3", "Nf6", "Ng1")
	if len(b.Entries(g)) != 1 || b.Pick(g, 1) != engine.NoMove || b.Best(g) != engine.NoMove {
		t.Error("the book repeats the start position")
	}
}

func TestABookIsOnlyForItsOwnRules(t *testing.T) {
	builder := fromGames(t, cubic, "* e4")
	if err := builder.AddGame(testutil.Game(t, chess, "", "e4"), engine.Draw, 9); err == nil || list(builder.Book(1), testutil.Game(t, chess, "")) != "" {
		t.Errorf("chess was taken for Cubic: %v", err)
	}
	for rules, want := range map[engine.Rules]bool{cubic: true, {Variant: "rubiks"}: true, {Variant: "rubiks", ForcedJumps: true}: false, chess: false} {
		g := testutil.Game(t, rules, "")
		if b := book.BuiltIn(g); b != nil != want || len(b.Entries(g)) > 2 != want {
			t.Errorf("%v: %s", rules, list(b, g))
		}
	}
}

func TestPublicPolyglotBooks(t *testing.T) {
	dir := testutil.Public(t, "polyglot")
	b, g := open(t, filepath.Join(dir, "lasker-trap.bin")), testutil.Game(t, chess, "")
	for _, white := range strings.Fields("d4 c4 dxe5 e3 Bd2 Bxb4 Ke2") {
		must(t, g.Play(white))
		must(t, g.Make(b.Best(g)))
	}
	if last := g.UCIMoves()[13]; last != "f2g1n" {
		t.Errorf("the trap ends with %s", last)
	}
	g = testutil.Game(t, chess, "", strings.Fields("e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6")...)
	if best := g.SAN(open(t, filepath.Join(dir, "performance.bin")).Best(g)); best != "O-O" {
		t.Errorf("the main line is %s", best)
	}
}

func TestDamagedAndForeignFilesAreRefusedAndKept(t *testing.T) {
	dir, b := t.TempDir(), fromGames(t, chess, someGames...).Book(1)
	saved := func(name string) []byte {
		must(t, b.Save(filepath.Join(dir, name)))
		data, err := os.ReadFile(filepath.Join(dir, name))
		must(t, err)
		return data
	}
	own, polyglot := saved("a.book"), saved("a.bin")
	for want, data := range map[string][]byte{
		"checksum":          own[:len(own)-1],
		"ends inside entry": polyglot[:len(polyglot)-1],
		"out of order":      slices.Concat(polyglot, polyglot),
		"has no move":       []byte("sixteen letters."),
		"empty":             nil,
	} {
		path := filepath.Join(dir, "bad.bin")
		must(t, os.WriteFile(path, data, 0o600))
		if _, err := book.Open(path); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: %v", want, err)
		}
		if err := b.Save(path); err == nil != (data == nil) {
			t.Errorf("%s: saving over it gives %v", want, err)
		}
	}
}

// byHash stands for a search, with a fixed score for each position that a move leads to.
func byHash(_ context.Context, g *engine.Game, moves []engine.Move) (engine.Move, int) {
	score := func(m engine.Move) int {
		board, _ := g.Snapshot(1)
		return int(game.Mix(board.Make(m).Key)%200) - 190
	}
	best := slices.MaxFunc(moves, func(a, b engine.Move) int { return score(a) - score(b) })
	return best, score(best)
}

func TestGrowthBacksScoresUpAndFavoursGoodLines(t *testing.T) {
	builder, g := &book.Builder{}, testutil.Game(t, cubic, "")
	must(t, builder.Grow(t.Context(), g, book.Growth{Scored: 300, Plies: 4, Search: byHash}))
	b := builder.Book(1)
	if _, moves, scored := b.Size(); moves != 300 || scored != 300 {
		t.Fatalf("%d moves, %d scored", moves, scored)
	}
	var longest func() int
	longest = func() (plies int) {
		for _, e := range b.Entries(g) {
			must(t, g.Make(e.Move))
			if replies := b.Entries(g); len(replies) > 0 && g.Plies() < 3 && e.Score != -replies[0].Score {
				t.Errorf("%v scores %d, and its best reply %d", g.UCIMoves(), e.Score, replies[0].Score)
			}
			plies = max(plies, 1+longest())
			g.Undo()
		}
		return plies
	}
	entries := b.Entries(g)
	if plies := longest(); plies != 4 || len(entries) == len(g.LegalMoves()) {
		t.Errorf("the longest line has %d plies, and %d first moves were searched", plies, len(entries))
	}
	must(t, g.Make(entries[0].Move))
	if len(b.Entries(g)) < 2 {
		t.Errorf("the best move's replies are %s", list(b, g))
	}
}

func TestDeepeningFollowsThePlayedLinesAndChangesNoChoice(t *testing.T) {
	const plies = 12
	builder, g := &book.Builder{}, testutil.Game(t, cubic, "")
	must(t, builder.Grow(t.Context(), g, book.Growth{Scored: 40, Plies: 2, Search: byHash}))
	before := builder.Book(1)

	must(t, builder.Grow(t.Context(), g, book.Growth{Scored: 40 + plies - 2, Plies: plies, Deepen: true, Search: byHash}))
	best := g.Clone()
	for b := builder.Book(1); len(b.Entries(best)) > 0; {
		must(t, best.Make(b.Entries(best)[0].Move))
	}
	if best.Plies() != plies {
		t.Errorf("the first searches leave the best line at %v", best.UCIMoves())
	}

	must(t, builder.Grow(t.Context(), g, book.Growth{Scored: book.MaxEntries, Plies: plies, Deepen: true, Search: byHash}))
	after, unplayed := builder.Book(1), 0
	var walk func(isPlayed bool)
	walk = func(isPlayed bool) {
		old, entries := before.Entries(g), after.Entries(g)
		if isNew := len(old) == 0 && isPlayed && g.Plies() < plies; isNew && len(entries) != 1 || !isNew && !slices.Equal(entries, old) {
			t.Fatalf("after %v the book had %v, and now has %v", g.UCIMoves(), old, entries)
		}
		if !isPlayed {
			unplayed++
		}
		for _, e := range entries {
			must(t, g.Make(e.Move))
			walk(isPlayed && e.Weight > 0)
			g.Undo()
		}
	}
	if walk(true); unplayed == 0 {
		t.Error("the book has no line that it does not play, so none was left alone")
	}
}

func TestGrowthKeepsItsWorkAndEndsWhenNothingIsLeft(t *testing.T) {
	builder, g := fromGames(t, cubic, "1-0 e4"), testutil.Game(t, cubic, "")
	ctx, cancel := context.WithCancel(t.Context())
	growth := book.Growth{Scored: 1000, Plies: 2, Search: byHash, Progress: func(scored int) error {
		if scored == 10 {
			cancel()
		}
		return nil
	}}
	err := builder.Grow(ctx, g, growth)
	if _, _, scored := builder.Book(1).Size(); !errors.Is(err, context.Canceled) || scored != 10 {
		t.Fatalf("%d scored: %v", scored, err)
	}
	must(t, builder.Grow(t.Context(), g, growth))
	if positions, moves, _ := builder.Book(1).Size(); positions != 21 || moves != 420 || !strings.Contains(list(builder.Book(1), g), " 1+1=0-0") {
		t.Errorf("%d positions, %d moves: %s", positions, moves, list(builder.Book(1), g))
	}
}

func TestOpeningsDifferAndMeetTheLead(t *testing.T) {
	b, root := fromGames(t, cubic, "* e4 e5", "* e4 c5", "* d4 d5").Book(1), testutil.Game(t, cubic, "")
	var lines []string
	found := func(g *engine.Game) error { lines = append(lines, strings.Join(g.UCIMoves(), " ")); return nil }
	err := b.Openings(t.Context(), root, book.Suite{Count: 4, Plies: 8}, found)
	if slices.Sort(lines); fmt.Sprint(lines) != "[d2d4 d7d5 e2e4 c7c5 e2e4 e7e5]" || err == nil || !strings.Contains(err.Error(), "only 3") {
		t.Errorf("%v: %v", lines, err)
	}
	lines = nil
	accept := book.WithLead(50, 100, 1000, func(g *engine.Game, _ int) int { return map[byte]int{'a': -70, 'b': 110}[g.UCIMoves()[1][0]] })
	must(t, b.Openings(t.Context(), root, book.Suite{Count: 4, Plies: 2, Accept: accept}, found))
	if slices.Sort(lines); fmt.Sprint(lines) != "[d2d4 a7a5 d2d4 a7a6 e2e4 a7a5 e2e4 a7a6]" {
		t.Error(lines)
	}
}

func TestTheUnbalancedSuiteHoldsDistinctCubicPositions(t *testing.T) {
	seen := map[string]bool{}
	for _, fen := range testutil.Lines(t, "cubic-unbalanced.epd") {
		if g := testutil.Game(t, engine.Rules{}, fen); g.Rules() == cubic && !g.Outcome().Over() && g.Warnings() == nil {
			seen[strings.Join(strings.Fields(fen)[:4], " ")] = true
		}
	}
	if len(seen) < 500 {
		t.Errorf("%d positions", len(seen))
	}
}

func TestEveryMoveOfTheRubiksBookIsProvedToHold(t *testing.T) {
	g := testutil.Game(t, engine.Rules{Variant: engine.Rubiks}, "")
	builtIn, seen, moves := book.BuiltIn(g), map[string]bool{}, 0
	var walk func()
	walk = func() {
		position := strings.Join(strings.Fields(g.FEN())[:2], " ")
		if seen[position] {
			return
		}
		seen[position] = true
		board, _ := g.Snapshot(0)
		for _, e := range builtIn.Entries(g) {
			if moves++; !slices.Contains(search.Options{}.SafeMoves(board), e.Move) {
				t.Fatalf("%s is not proved in %s", g.SAN(e.Move), position)
			}
			must(t, g.Make(e.Move))
			walk()
			g.Undo()
		}
	}
	if walk(); moves < 1000 {
		t.Errorf("only %d moves were checked", moves)
	}
}
