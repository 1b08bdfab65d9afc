//go:build linux

package bench

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/testutil"
	"github.com/cubist-engine/cubist/protocol/pgn"
)

// The benchmarks of this package print the tables of docs/reference/performance.md. They run a plain build of Cubist.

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
	output []byte
	// cpu is the seconds of the program and its children on all cores, and wall those by the clock.
	cpu, wall float64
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
	cpu := cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	return usage{last.text, cpu.Seconds(), time.Since(started).Seconds(), float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024}
}

type tail struct{ text []byte }

func (t *tail) Write(p []byte) (int, error) {
	t.text = append(t.text, p...)
	t.text = t.text[:copy(t.text, t.text[max(len(t.text)-1024, 0):])]
	return len(p), nil
}

// writeFile puts some text in a scratch folder, and returns its path.
func writeFile(b *testing.B, name string, text []byte) string {
	path := filepath.Join(b.TempDir(), name)
	if err := os.WriteFile(path, text, 0o600); err != nil {
		b.Fatal(err)
	}
	return path
}

// madeUpGames writes a file of games among 100 players, until enough is true. Their moves are random, but they
// share their openings as real games do, and take most material that is offered.
func madeUpGames(b *testing.B, variant string, enough func(games, bytes int) bool) string {
	random, path := rand.New(rand.NewPCG(1, 2)), filepath.Join(b.TempDir(), "games.pgn")
	file, err := os.Create(path)
	var text []byte
	for games, bytes := 0, 0; err == nil && !enough(games, bytes); games, bytes = games+1, bytes+len(text) {
		g := testutil.Game(b, engine.Rules{Variant: variant}, "")
		for plies := 40 + random.IntN(100); g.Plies() < plies && !g.Outcome().Over(); {
			moves := g.LegalMoves()
			choice := random.IntN(len(moves))
			if g.Plies() < 12 || moves[0].IsTactical() {
				choice = min(int(random.ExpFloat64()), len(moves)-1)
			}
			_ = g.Make(moves[choice]) // It is legal.
		}
		record := pgn.FromGame(g)
		if record.Result == engine.Unfinished {
			record.Result = []engine.Result{engine.WhiteWins, engine.Draw, engine.BlackWins}[random.IntN(3)]
		}
		white := random.IntN(100)
		record.Tags = []pgn.Tag{{Name: "White", Value: fmt.Sprint("Player ", white)}, {Name: "Black", Value: fmt.Sprint("Player ", (white+1+random.IntN(99))%100)}}
		if text, err = record.AppendText(text[:0]); err == nil {
			_, err = file.Write(text)
		}
	}
	if err != nil || file.Close() != nil {
		b.Fatal(err)
	}
	return path
}

func megabytesOfChess(b *testing.B, megabytes int) string {
	return madeUpGames(b, engine.Chess, func(_, bytes int) bool { return bytes >= megabytes*1e6 })
}
