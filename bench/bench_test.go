package bench

import (
	"bytes"
	"strings"
	"testing"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/search"
)

func TestEveryVariantHasPositionsAndARepeatableCount(t *testing.T) {
	for _, v := range engine.Variants() {
		var counts [2]string
		for i := range counts {
			var out bytes.Buffer
			if err := Run(t.Context(), engine.Rules{Variant: v.Name}, 6, search.Options{}, &out); err != nil {
				t.Fatal(err)
			}
			counts[i], _, _ = strings.Cut(out.String(), " nodes ")
		}
		if counts[0] != counts[1] || len(fens(v.Name)) < 10 {
			t.Errorf("%s:\n%s\n%s", v.Name, counts[0], counts[1])
		}
	}
}
