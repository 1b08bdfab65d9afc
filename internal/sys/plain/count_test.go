package plain_test

import (
	"strconv"
	"testing"

	"github.com/cubist-engine/cubist/internal/sys/plain"
)

func TestACountMayBeAbbreviated(t *testing.T) {
	for text, want := range map[string]int{"12": 12, "500k": 500_000, "1M": 1e6, "1.5m": 1_500_000, "2G": 2e9, ".5K": 500} {
		if n, err := plain.ParseCount(text); n != want || err != nil {
			t.Errorf("%q: %d, %v", text, n, err)
		}
	}
	for _, text := range []string{"", "k", ".k", "1kk", "1.2345k", "1.5", "1e3k", "99999999999G", "1.-5k"} {
		if n, err := plain.ParseCount(text); err == nil {
			t.Errorf("%q is read as %d", text, n)
		}
	}
}

func FuzzParseCount(f *testing.F) {
	f.Add("1.5M")
	f.Fuzz(func(t *testing.T, text string) {
		n, err := plain.ParseCount(text)
		if exact, plainErr := strconv.Atoi(text); plainErr == nil && (err != nil || n != exact) {
			t.Errorf("%d, %v", n, err)
		}
	})
}
