package bench

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/search"
)

// A change that is meant to alter the search changes these counts, and no other may.
func TestTheNodeCountOfEachVariantIsPinned(t *testing.T) {
	const depth = 11
	pinned := map[string]int{"cubic": 268921, "rubiks": 87490, "chess": 180272}
	for _, v := range engine.Variants() {
		var out bytes.Buffer
		if err := Run(t.Context(), engine.Rules{Variant: v.Name}, depth, search.Options{}, &out); err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(out.String(), fmt.Sprintf("\n%d nodes ", pinned[v.Name])) || len(fens(v.Name)) < 10 {
			t.Errorf("%s: want %d nodes, from 10 positions or more:\n%s", v.Name, pinned[v.Name], &out)
		}
	}
}
