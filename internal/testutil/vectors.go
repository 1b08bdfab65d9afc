// Package testutil gives tests the project's test data, and the public test
// files that are kept beside the checkout.
package testutil

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// Root returns the folder that holds go.mod.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for ; filepath.Dir(dir) != dir; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	t.Fatal("no go.mod above the test")
	return ""
}

// Path returns the path of a file in testdata.
func Path(t testing.TB, name string) string { return filepath.Join(Root(t), "testdata", name) }

// Need skips a test for want of something outside the checkout. With
// CUBIST_NO_SKIP set, as in CI, it fails the test instead.
func Need(t testing.TB, what string, err error) {
	t.Helper()
	switch {
	case err == nil:
	case os.Getenv("CUBIST_NO_SKIP") != "":
		t.Fatalf("needs %s: %v", what, err)
	default:
		t.Skipf("needs %s: %v", what, err)
	}
}

// Public returns the path of a public test file, which the test needs.
func Public(t testing.TB, name string) string {
	t.Helper()
	if os.Getenv("CUBIST_NO_PUBLIC_FILES") != "" {
		t.Skip("the public test files are not to be had here")
	}
	path := filepath.Join(Root(t), "..", "shared", "public", name)
	_, err := os.Stat(path)
	Need(t, "the public test files", err)
	return path
}

// Lines returns the lines of a file.
func Lines(t testing.TB, path string) []string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(text)), "\n")
}

// Number reads a whole number.
func Number(t testing.TB, text string) int {
	t.Helper()
	n, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil {
		t.Fatal(err)
	}
	return n
}

// Perft is a position with its counts at depths 1, 2 and so on.
type Perft struct {
	FEN    string
	Counts []uint64
}

// Perfts reads a file of lines "FEN ;D1 count ;D2 count", or one of "epd FEN"
// lines each followed by "perft depth count" lines.
func Perfts(t testing.TB, path string) []Perft {
	t.Helper()
	var perfts []Perft
	for _, line := range Lines(t, path) {
		var counts []string
		if fen, ok := strings.CutPrefix(line, "epd "); ok {
			perfts = append(perfts, Perft{FEN: fen})
		} else if strings.HasPrefix(line, "perft ") {
			counts = []string{line}
		} else if fen, rest, ok := strings.Cut(line, " ;"); ok {
			perfts = append(perfts, Perft{FEN: fen})
			counts = strings.Split(rest, " ;")
		}
		for _, count := range counts {
			last := &perfts[len(perfts)-1]
			last.Counts = append(last.Counts, uint64(Number(t, count[strings.LastIndex(count, " "):])))
		}
	}
	if len(perfts) == 0 {
		t.Fatalf("%s holds no positions", path)
	}
	return perfts
}

// Win is a position that the side to move wins in a number of moves, with every
// first move that does so.
type Win struct {
	FEN   string
	Best  []string
	Moves int
}

// Wins reads a file in testdata of lines "FEN bm moves; dm distance;".
func Wins(t testing.TB, name string) []Win {
	t.Helper()
	var wins []Win
	for _, line := range Lines(t, Path(t, name)) {
		fen, rest, _ := strings.Cut(line, " bm ")
		best, distance, _ := strings.Cut(rest, "; dm ")
		wins = append(wins, Win{fen, strings.Fields(best), Number(t, strings.TrimSuffix(distance, ";"))})
	}
	return wins
}
