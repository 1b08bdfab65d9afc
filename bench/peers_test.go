//go:build linux

package bench

// These benchmarks measure Cubist beside other programs, in turns within one run. Each skips if its peer is not on PATH.

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/cubist-engine/cubist/bench/internal/player"
	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/testutil"
)

const turns = 5

func BenchmarkTableOfPeers(b *testing.B) {
	cubist := buildCubist(b)
	for _, rows := range []func(*testing.B, string){compareConvert, compareBook, compareReferee, comparePerft, compareSearch} {
		b.Run("", func(b *testing.B) { rows(b, cubist) })
	}
}

func ratio(value float64) string { return fmt.Sprintf("%.2f", value) }

// speedups runs two commands in turns, and returns how many times as fast the first is, in CPU time and by the clock.
func speedups(b *testing.B, ours, theirs []string) (cpu, wall string) {
	var byCPU, byClock []float64
	for range turns {
		mine, other := measure(b, "", ours...), measure(b, "", theirs...)
		byCPU, byClock = append(byCPU, other.cpu/mine.cpu), append(byClock, other.wall/mine.wall)
	}
	return ratio(testutil.Median(byCPU)), ratio(testutil.Median(byClock))
}

func compareConvert(b *testing.B, cubist string) {
	extract, games := peer(b, "pgn-extract"), megabytesOfChess(b, 16)
	cpu, wall := speedups(b, []string{cubist, "convert", games}, []string{extract, "--quiet", games})
	alone, _ := speedups(b, []string{peer(b, "taskset"), "1", cubist, "convert", games}, []string{extract, "--quiet", games})
	testutil.Row("`convert`, on 16 MB of chess games", "pgn-extract", fmt.Sprintf("%s; %s if held to one core; %s by the clock", cpu, alone, wall))
}

func compareBook(b *testing.B, cubist string) {
	polyglot, games := peer(b, "polyglot"), megabytesOfChess(b, 16)
	cpu, wall := speedups(b, []string{cubist, "book", "build", games, "--plies", "30", "--output", "book.bin"},
		[]string{polyglot, "make-book", "-pgn", games, "-bin", "book.bin", "-max-ply", "30", "-min-game", "1"})
	testutil.Row("`book build`, on the same games to 30 plies", "`polyglot make-book`", fmt.Sprintf("%s; %s by the clock", cpu, wall))
}

// compareReferee has both managers run the same engine from the same openings.
func compareReferee(b *testing.B, cubist string) {
	const games = 600
	var openings []byte
	for random := rand.New(rand.NewPCG(1, 2)); bytes.Count(openings, []byte("\n")) < games/2; {
		g := testutil.Game(b, engine.Rules{Variant: engine.Chess}, "")
		for range 3 {
			_ = g.Make(g.LegalMoves()[random.IntN(len(g.LegalMoves()))]) // It is legal.
		}
		if line := []byte(g.FEN() + "\n"); !bytes.Contains(openings, line) {
			openings = append(openings, line...)
		}
	}
	fastchess, book := peer(b, "fastchess"), writeFile(b, "book.epd", openings)
	cpu, wall := speedups(b,
		[]string{cubist, "match", "--variant", "chess", "--depth", "1", "--games", fmt.Sprint(games), "--concurrency", "2", "--openings", book, "--each", "option.Hash=1", "--pgn", "out.pgn"},
		[]string{
			fastchess, "-engine", "name=a", "-engine", "name=b", "-each", "cmd=" + cubist, "depth=1", "option.Hash=1",
			"-rounds", fmt.Sprint(games / 2), "-concurrency", "2", "-openings", "file=" + book, "format=epd", "-pgnout", "file=out.pgn",
		})
	testutil.Row("`match` at depth 1, with the engines' time", "fastchess", fmt.Sprintf("%s; %s by the clock", cpu, wall))
}

// perftRate returns leaves a second, leaving out the time to start.
func perftRate(b *testing.B, position string, depth int, command ...string) float64 {
	count := func(depth int) usage {
		return measure(b, fmt.Sprintf("position %s\ngo perft %d\n", position, depth), command...)
	}
	u := count(depth)
	words := bytes.Fields(u.output)
	return float64(testutil.Number(b, string(words[len(words)-1]))) / (u.cpu - count(1).cpu)
}

func comparePerft(b *testing.B, cubist string) {
	const kiwipete = "fen r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
	stockfish := peer(b, "stockfish")
	var start, busy, cubic, rubiks []float64
	for range turns {
		chess := perftRate(b, "startpos", 6, cubist)
		start = append(start, chess/perftRate(b, "startpos", 6, stockfish))
		cubic = append(cubic, perftRate(b, "startpos", 6, cubist, "--variant", "cubic")/chess)
		rubiks = append(rubiks, perftRate(b, "startpos", 10, cubist, "--variant", "rubiks")/chess)
		busy = append(busy, perftRate(b, kiwipete, 5, cubist)/perftRate(b, kiwipete, 5, stockfish))
	}
	testutil.Row("Perft from the start", "Stockfish", ratio(testutil.Median(start)))
	testutil.Row("Perft on Kiwipete", "Stockfish", ratio(testutil.Median(busy)))
	testutil.Row("Perft in Cubic Chess", "Chess", ratio(testutil.Median(cubic)))
	testutil.Row("Perft in Rubik's Checkers", "Chess", ratio(testutil.Median(rubiks)))
}

// compareSearch gives each engine each benchmark position for the same time.
func compareSearch(b *testing.B, cubist string) {
	type entrant struct {
		variant        string
		player         *player.Player
		nodes, seconds float64
	}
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
	testutil.Row(fmt.Sprintf("Search in chess, at %.1f million nodes a second", rate(chess)/1e6), "Stockfish", ratio(rate(chess)/rate(stockfish)))
	testutil.Row("Search on two threads, by the clock", "One thread", ratio(rate(two)/rate(chess)))
	testutil.Row("Search in Cubic Chess", "Chess", ratio(rate(cubic)/rate(chess)))
	testutil.Row("Search in Rubik's Checkers", "Chess", ratio(rate(rubiks)/rate(chess)))
}
