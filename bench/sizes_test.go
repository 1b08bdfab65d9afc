//go:build linux

package bench

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/testutil"
)

// job is a command's arguments and its input.
type job struct {
	arguments []string
	input     string
}

// BenchmarkTableOfSizes gives the CPU time and the memory of each feature, at some size and at ten times that.
func BenchmarkTableOfSizes(b *testing.B) {
	cubist, peak := buildCubist(b), filepath.Join(b.TempDir(), "peak")
	chess := map[int]string{16: megabytesOfChess(b, 16), 160: megabytesOfChess(b, 160)}
	games := func(variant string, n int) string {
		return madeUpGames(b, variant, func(games, _ int) bool { return games == n })
	}
	run := func(format string, args ...any) job {
		return job{arguments: strings.Fields(fmt.Sprintf(format, args...))}
	}
	variations := func(kilobytes int) string {
		return writeFile(b, "game.pgn", []byte(testutil.GameOfVariations(b, 1000*kilobytes)))
	}
	for _, feature := range []struct {
		name, unit string
		size       int
		at         func(size int) job
	}{
		{"`convert`", "MB", 16, func(n int) job { return run("convert %s", chess[n]) }},
		{"`convert`, in Rubik's Checkers", "games", 5000, func(n int) job { return run("convert %s", games(engine.Rubiks, n)) }},
		{"`book build`, to 20 plies", "MB", 16, func(n int) job { return run("book build %s --output book.bin", chess[n]) }},
		{"`book build`, in Cubic Chess", "games", 5000, func(n int) job { return run("book build %s --output cubic.book", games(engine.Cubic, n)) }},
		{"`ratings`, of 100 players", "MB", 16, func(n int) job { return run("ratings %s", chess[n]) }},
		{"`diagram`, of a file's last game", "games", 5000, func(n int) job { return run("diagram %s --game %d", games(engine.Cubic, n), n) }},
		{"`study`, to open and save one game of variations", "kB", 60, func(n int) job {
			return job{[]string{"study", variations(n), "--depth", "1"}, "comment Seen.\nsave\n"}
		}},
		{"`analyze --depth 1`", "game", 1, func(n int) job { return run("analyze %s --depth 1", games(engine.Cubic, n)) }},
		{"`analyze --depth 6`", "games", 100, func(n int) job { return run("analyze %s --depth 6", games(engine.Cubic, n)) }},
		{"`annotate --nodes 2000`", "games", 5, func(n int) job { return run("annotate %s --nodes 2000", games(engine.Cubic, n)) }},
		{"`puzzles --nodes 5000`", "games", 2, func(n int) job { return run("puzzles %s --nodes 5000", games(engine.Cubic, n)) }},
		{"`match --depth 1`", "games", 100, func(n int) job { return run("match --depth 1 --games %d --pgn out.pgn", n) }},
		{"UCI's `position`, 1,000 times", "plies", 300, func(n int) job {
			return job{input: strings.Repeat("position startpos moves"+strings.Repeat(" g1f3 g8f6 f3g1 f6g8", n/4)+"\n", 1000)}
		}},
	} {
		cells := []string{feature.name, fmt.Sprint(feature.size, " ", feature.unit)}
		for _, size := range []int{feature.size, 10 * feature.size} {
			j := feature.at(size)
			// GNU time starts it, since a process's peak memory counts that of the one that it was forked from.
			u := measure(b, j.input, append([]string{peer(b, "time"), "--format", "%M", "--output", peak, cubist}, j.arguments...)...)
			cells = append(cells, fmt.Sprintf("%.2f s, %d MB", u.cpu, testutil.Number(b, testutil.Lines(b, peak)[0])>>10))
		}
		testutil.Row(cells...)
	}
}
