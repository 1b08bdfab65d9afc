package control_test

import (
	"testing"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/testutil"
	"github.com/cubist-engine/cubist/protocol/control"
	"github.com/cubist-engine/cubist/search"
	"github.com/cubist-engine/cubist/search/book"
	"github.com/cubist-engine/cubist/search/tablebase"
)

func TestABookMoveIsNotPlayedAgainstAProof(t *testing.T) {
	const losing = "b2c3"
	rules := engine.Rules{Variant: engine.Rubiks, Board: "4x5"}
	var builder book.Builder
	if err := builder.AddGame(testutil.Game(t, rules, "", losing), engine.WhiteWins, 1); err != nil {
		t.Fatal(err)
	}
	proof, err := tablebase.Open("../../search/solve/internal/prover/testdata/v2")
	if err != nil {
		t.Fatal(err)
	}
	for _, tables := range []*tablebase.Set{nil, proof} {
		c, err := control.New(control.Settings{OwnBook: true, Book: builder.Book(1), Search: search.Options{HashMB: 1, Tablebase: tables}})
		if err != nil {
			t.Fatal(err)
		}
		g := testutil.Game(t, rules, "")
		if played := g.UCI(c.Search(t.Context(), g, search.Limits{Depth: 2}, nil).Best()); (played == losing) != (tables == nil) {
			t.Errorf("with the tables %v it plays %s", tables, played)
		}
		c.Close()
	}
}
