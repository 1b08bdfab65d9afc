package chesseval

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/eval/internal/features"
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/internal/testutil"
)

func eachRandomPosition(t testing.TB, visit func(engine.Rules, game.Board)) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 40 {
		rules := engine.Rules{Variant: []string{"chess", "cubic"}[i%2]}
		board, _ := testutil.Game(t, rules, "").Snapshot(200)
		for legal := new(game.List).Legal(board); len(legal) > 0 && board.MoveNumber() < 100; legal = new(game.List).Legal(board) {
			// The games must not depend on the order in which moves are generated.
			slices.SortFunc(legal, func(a, b game.ScoredMove) int { return int(a.Move().Code()) - int(b.Move().Code()) })
			board.Make(legal[random.IntN(len(legal))].Move())
			visit(rules, board)
		}
	}
}

// rowsOn returns the rows that a side's neurons add up.
func rowsOn(layout *features.Layout, board game.Board, side int) (rows []uint32) {
	f := layout.New()
	layout.Read(board, &f)
	for plane, on := range f.Planes {
		for ; on != 0; on = on.Rest() {
			rows = append(rows, layout.Perspectives[f.Perspectives[side]][64*plane+int(on.First())])
		}
	}
	slices.Sort(rows)
	return rows
}

// A stored network means nothing under other inputs, so a layout never changes.
func TestEveryLayoutKeepsItsInputs(t *testing.T) {
	want := map[string]uint64{"chess-1": 0x1f990370bfe4f270, "chess-2": 0xe9d067943dcbdb2f, "chess-3": 0x6979e43f59ac719}
	for _, layout := range sharedLayouts() {
		var sum uint64
		eachRandomPosition(t, func(_ engine.Rules, board game.Board) {
			for _, row := range append(rowsOn(layout, board, 0), rowsOn(layout, board, 1)...) {
				sum = game.Mix(sum + uint64(row))
			}
		})
		if sum != want[layout.Name] {
			t.Errorf("%q: %#x", layout.Name, sum)
		}
	}
}

func TestAPositionAndItsMirrorImageHaveTheSameRows(t *testing.T) {
	eachRandomPosition(t, func(rules engine.Rules, board game.Board) {
		placement, rest, _ := strings.Cut(strings.Replace(board.FEN(), "[", " [", 1), " ")
		ranks := strings.Split(placement, "/")
		for i, rank := range ranks {
			letters := []byte(rank)
			slices.Reverse(letters)
			ranks[i] = string(letters)
		}
		stocks, _, _ := strings.Cut(" "+rest, " "+[2]string{"w", "b"}[board.Facts().Side]+" ")
		mirrored, _ := testutil.Game(t, rules, strings.Join(ranks, "/")+strings.TrimSpace(stocks)+" "+[2]string{"w", "b"}[board.Facts().Side]).Snapshot(0)
		if layout, side := sharedLayouts()[2], board.MoveNumber()%2; !slices.Equal(rowsOn(layout, board, side), rowsOn(layout, mirrored, side)) {
			t.Fatal(board.FEN())
		}
	})
}

func TestTheInputsSeeWhatTheEnemyThreatensNext(t *testing.T) {
	for _, c := range []struct {
		name, with, without string
		plane               int
		bit                 uint8
	}{
		{"a knight's fork", "4k3/8/8/8/3n4/8/8/R3K3 w", "4k3/8/8/8/5n2/8/8/R3K3 w", threatPlane, 3},
		{"a check that wins a loose piece", "3qk3/8/8/1N6/8/8/8/4K3 w", "3qk3/8/8/1N6/P7/8/8/4K3 w", threatPlane, 1},
		{"a pawn's fork", "4k3/8/8/3p4/8/2R1R3/8/6K1 b", "4k3/8/8/1p6/8/2R1R3/8/6K1 b", threatPlane, 12},
		{"a pin", "4k3/8/8/b7/8/8/3N4/4K3 w", "4k3/8/8/b7/8/2P5/3N4/4K3 w", threatPlane, 11},
		{"mate on the back rank", "r5k1/8/8/8/8/8/5PPP/6K1 w", "r5k1/8/8/8/8/7P/5PP1/6K1 w", kingDangerPlane, 0},
		{"a fork by rotation", "4k3/8/8/8/8/8/2p5/R3K3[n] w", "4k3/8/8/8/8/8/2p5/R3K3[b] w", kingDangerPlane, 28 + 11},
		{"a pawn that cannot be caught", "7k/8/8/P7/8/8/8/4K3 w", "3k4/8/8/P7/8/8/8/4K3 w", passerPathPlane, 2},
	} {
		for fen, want := range map[string]bool{c.with: true, c.without: false} {
			board, _ := testutil.Game(t, engine.Rules{Variant: []string{"chess", "cubic"}[strings.Count(fen, "[")]}, fen).Snapshot(0)
			f := sharedLayouts()[1].New()
			if readAll(board, &f); f.Planes[2*c.plane].Has(c.bit) != want {
				t.Errorf("%s: %s gives %#x", c.name, fen, f.Planes[2*c.plane])
			}
		}
	}
}
