//go:build linux

package bench

// These benchmarks measure a plain build of Cubist beside other programs, in
// turns within one run, and report ratios. Each skips if its peer is not on PATH.
//
//	go test ./bench -run - -bench . -benchtime 1x

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/cubist-engine/cubist/bench/internal/player"
)

func buildCubist(b *testing.B) string {
	path := filepath.Join(b.TempDir(), "cubist")
	if out, err := exec.Command("go", "build", "-o", path, "../cmd/cubist").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	return path
}

func peer(b *testing.B, name string) string {
	b.Setenv("PATH", os.Getenv("PATH")+":/usr/games")
	path, err := exec.LookPath(name)
	if err != nil {
		b.Skip(err)
	}
	return path
}

type usage struct {
	output    []byte
	seconds   float64
	megabytes float64
}

// measure runs a program in a scratch folder. It keeps only the end of the output.
func measure(b *testing.B, input string, command ...string) usage {
	cmd, last := exec.Command(command[0], command[1:]...), &tail{}
	cmd.Dir, cmd.Stdin, cmd.Stdout = b.TempDir(), strings.NewReader(input), last
	started := time.Now()
	if err := cmd.Run(); err != nil {
		b.Fatalf("%v: %v", command, err)
	}
	return usage{last.text, time.Since(started).Seconds(), float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024}
}

type tail struct{ text []byte }

func (t *tail) Write(p []byte) (int, error) {
	t.text = append(t.text, p...)
	t.text = t.text[:copy(t.text, t.text[max(len(t.text)-1024, 0):])]
	return len(p), nil
}

func median(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}

// perftRate returns millions of leaves a second, leaving out the time to start.
func perftRate(b *testing.B, position string, depth int, command ...string) float64 {
	count := func(depth int) usage {
		return measure(b, fmt.Sprintf("position %s\ngo perft %d\n", position, depth), command...)
	}
	u := count(depth)
	words := bytes.Fields(u.output)
	leaves, err := strconv.ParseFloat(string(words[len(words)-1]), 64)
	if err != nil {
		b.Fatal(err)
	}
	return leaves / (u.seconds - count(1).seconds) / 1e6
}

const (
	kiwipete = "fen r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
	turns    = 7
)

func BenchmarkPerft(b *testing.B) {
	cubist, stockfish := buildCubist(b), peer(b, "stockfish")
	samples := map[string][]float64{}
	note := func(unit string, value float64) { samples[unit] = append(samples[unit], value) }
	for range turns {
		for name, c := range map[string]struct {
			position string
			depth    int
		}{"start": {"startpos", 6}, "kiwipete": {kiwipete, 5}} {
			chess := perftRate(b, c.position, c.depth, cubist)
			note(name+"-chess-Mnps", chess)
			note(name+"-chess/stockfish", chess/perftRate(b, c.position, c.depth, stockfish))
			note(name+"-cubic/chess", perftRate(b, c.position, c.depth, cubist, "--variant", "cubic")/chess)
			if name == "start" {
				note(name+"-rubiks/chess", perftRate(b, c.position, 10, cubist, "--variant", "rubiks")/chess)
			}
		}
	}
	for unit, values := range samples {
		b.ReportMetric(median(values), unit)
	}
}

// BenchmarkSearch gives each engine each benchmark position for the same time.
func BenchmarkSearch(b *testing.B) {
	type entrant struct {
		variant        string
		player         *player.Player
		nodes, seconds float64
	}
	cubist := buildCubist(b)
	start := func(command, variant string, settings ...player.Option) *entrant {
		if variant != "chess" {
			settings = append(settings, player.Option{Name: "UCI_Variant", Value: variant})
		}
		p, err := (player.Launcher{Timeout: time.Minute}).Start(b.Context(), player.Engine{Command: command, Options: settings})
		if err != nil {
			b.Fatal(err)
		}
		b.Cleanup(p.Close)
		return &entrant{variant: variant, player: p}
	}
	stockfish, chess, cubic, rubiks := start(peer(b, "stockfish"), "chess"), start(cubist, "chess"), start(cubist, "cubic"), start(cubist, "rubiks")
	two := start(cubist, "chess", player.Option{Name: "Threads", Value: "2"})
	entrants := []*entrant{stockfish, chess, two, cubic, rubiks}
	if path, err := exec.LookPath("counter"); err == nil {
		entrants = append(entrants, start(path, "chess"))
	}
	for turn := range 2 * len(fens("chess")) {
		for _, e := range entrants {
			all, position := fens(e.variant), "startpos"
			if fen := all[turn%len(all)]; fen != "" {
				position = "fen " + fen
			}
			if err := e.player.NewGame(); err != nil {
				b.Fatal(err)
			}
			reply, err := e.player.Go(fmt.Appendf(nil, "position %s\ngo movetime 300\n", position), time.Minute)
			if err != nil {
				b.Fatal(err)
			}
			e.nodes, e.seconds = e.nodes+float64(reply.Nodes), e.seconds+reply.Elapsed.Seconds()
		}
	}
	rate := func(e *entrant) float64 { return e.nodes / e.seconds }
	b.ReportMetric(rate(chess)/1e6, "chess-Mnps")
	b.ReportMetric(rate(chess)/rate(stockfish), "chess/stockfish")
	b.ReportMetric(rate(two)/rate(chess), "two-threads/one")
	b.ReportMetric(rate(cubic)/rate(chess), "cubic/chess")
	b.ReportMetric(rate(rubiks)/rate(chess), "rubiks/chess")
	if counter := entrants[len(entrants)-1]; counter != rubiks {
		b.ReportMetric(rate(chess)/rate(counter), "chess/counter")
	}
}

func BenchmarkFootprint(b *testing.B) {
	cubist := buildCubist(b)
	var starts []float64
	for range 3 * turns {
		starts = append(starts, 1000*measure(b, "uci\n", cubist).seconds)
	}
	b.ReportMetric(median(starts), "ms-to-uciok-and-exit")
	b.ReportMetric(measure(b, "setoption name Hash value 256\nsetoption name Threads value 2\ngo movetime 2000\n", cubist).megabytes-256, "MB-over-hash")
}

// BenchmarkReferee has both managers run the same engine from the same openings.
func BenchmarkReferee(b *testing.B) {
	cubist, fastchess := buildCubist(b), peer(b, "fastchess")
	book := filepath.Join(b.TempDir(), "book.epd")
	if err := os.WriteFile(book, []byte(strings.Join(fens("chess")[1:8], "\n")), 0o600); err != nil {
		b.Fatal(err)
	}
	const games = 400
	var ours, ratios []float64
	for range 3 {
		mine := measure(b, "", cubist, "match", "--variant", "chess", "--depth", "1", "--games", fmt.Sprint(games), "--concurrency", "2", "--openings", book, "--each", "option.Hash=1", "--pgn", "out.pgn")
		theirs := measure(b, "", fastchess, "-engine", "name=a", "-engine", "name=b", "-each", "cmd="+cubist, "depth=1", "option.Hash=1",
			"-rounds", fmt.Sprint(games/2), "-concurrency", "2", "-openings", "file="+book, "format=epd", "-pgnout", "file=out.pgn")
		ours, ratios = append(ours, games/mine.seconds), append(ratios, theirs.seconds/mine.seconds)
	}
	b.ReportMetric(median(ours), "games/s")
	b.ReportMetric(median(ratios), "cubist/fastchess")
}

func BenchmarkConvert(b *testing.B) {
	cubist, extract := buildCubist(b), peer(b, "pgn-extract")
	dir := b.TempDir()
	played, bare := filepath.Join(dir, "played.pgn"), filepath.Join(dir, "bare.pgn")
	measure(b, "", cubist, "match", "--variant", "chess", "--depth", "3", "--games", "200", "--seed", "1", "--concurrency", "2", "--pgn", played)
	measure(b, "", extract, "--quiet", "--nocomments", "--output", bare, played)
	games, err := os.ReadFile(bare)
	if err != nil {
		b.Fatal(err)
	}
	fill := func(megabytes int) string {
		file, err := os.Create(filepath.Join(dir, fmt.Sprint(megabytes, ".pgn")))
		for size := 0; err == nil && size < megabytes*1e6; size += len(games) {
			_, err = file.Write(games)
		}
		if err != nil || file.Close() != nil {
			b.Fatal(err)
		}
		return file.Name()
	}
	small, big := fill(10), fill(100)
	ours := measure(b, "", cubist, "convert", big)
	b.ReportMetric(100/ours.seconds, "MB/s")
	b.ReportMetric(ours.megabytes, "MB-of-memory")
	b.ReportMetric(measure(b, "", extract, "--quiet", big).seconds/ours.seconds, "cubist/pgn-extract")
	b.ReportMetric(ours.seconds/measure(b, "", cubist, "convert", small).seconds, "time-100MB/10MB")
}
