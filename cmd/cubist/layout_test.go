package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// mayImport reports whether a package may import another of the project.
func mayImport(from, to string) bool {
	// From the bottom up. A package has the place of the longest entry that is it or one of its
	// folders, and may import those at its place or below.
	order := []string{
		"internal/sys",
		"internal/board/bitboard", "internal/board/game", "internal/board",
		"engine/", "engine",
		"internal/testutil",
		"eval/internal", "eval/traindata", "eval", "eval/train",
		"search/solve", "search/tablebase", "search/", "search",
		"protocol/internal/wire", "protocol/internal/web/page", "protocol/epd", "protocol/pgn", "protocol/records",
		"protocol/control", "protocol/review", "protocol/", "protocol",
		"bench/internal", "bench/", "bench",
		"cmd", "packaging",
	}
	place := func(path string) int {
		best := -1
		for i, entry := range order {
			if (path == entry || strings.HasPrefix(path, strings.TrimSuffix(entry, "/")+"/")) && (best < 0 || len(entry) > len(order[best])) {
				best = i
			}
		}
		return best
	}
	return to != "internal/testutil" && place(to) >= 0 && place(to) <= place(from)
}

func TestImportsPointDown(t *testing.T) {
	const module = "github.com/cubist-engine/cubist/"
	out, err := exec.Command("go", "list", "-e", "-f", "{{.ImportPath}} {{join .Imports \" \"}}", module+"...").Output()
	if err != nil || !slices.Contains(strings.Fields(string(out)), module+"internal/board/game") {
		t.Fatalf("%v: %s", err, out)
	}
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		from := strings.TrimPrefix(paths[0], module)
		if !mayImport("packaging", from) && from != "internal/testutil" {
			t.Errorf("%s has no place in the order of packages", from)
		}
		for _, path := range paths[1:] {
			if to, ours := strings.CutPrefix(path, module); ours && !mayImport(from, to) {
				t.Errorf("%s imports %s", from, to)
			}
		}
	}
}

func TestTheOrderOfPackagesRefusesUpwardImports(t *testing.T) {
	for _, pair := range [][2]string{
		{"internal/board/perft", "engine"}, {"internal/sys/store", "internal/board/game"}, {"engine/chess", "engine"},
		{"eval/internal/nnue", "eval"}, {"eval/train", "search/internal/tt"}, {"search/solve", "search/tablebase"},
		{"protocol/pgn", "protocol/control"}, {"protocol/review", "protocol/internal/web"}, {"bench", "internal/testutil"},
	} {
		if mayImport(pair[0], pair[1]) {
			t.Errorf("%s may import %s", pair[0], pair[1])
		}
	}
}
