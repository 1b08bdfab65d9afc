//go:build linux

package bench

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/cubist-engine/cubist/bench/internal/matchplay"
	"github.com/cubist-engine/cubist/bench/internal/openings"
	"github.com/cubist-engine/cubist/bench/internal/player"
	"github.com/cubist-engine/cubist/bench/internal/queue"
	"github.com/cubist-engine/cubist/bench/internal/referee"
	"github.com/cubist-engine/cubist/engine"
)

func freeAddress(b *testing.B) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		b.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}

// BenchmarkWorkers plays one match in one process, and on two workers that are each
// held to a core. The time includes starting the server and finding the job.
func BenchmarkWorkers(b *testing.B) {
	cubist, address := buildCubist(b), freeAddress(b)
	const games = 100
	match := []string{cubist, "match", "--nodes", "8000", "--games", fmt.Sprint(games), "--seed", "1", "--pgn", "out.pgn"}
	var alone, shared float64
	for range 2 {
		alone += measure(b, "", append(match, "--concurrency", "2")...).wall
		ctx, stop := context.WithCancel(b.Context())
		var workers sync.WaitGroup
		for _, core := range []string{"0", "1"} {
			workers.Go(func() { _ = exec.CommandContext(ctx, "taskset", "-c", core, cubist, "worker", "--nats", address).Run() })
		}
		shared += measure(b, "", append(match, "--listen", address)...).wall
		stop()
		workers.Wait()
	}
	b.ReportMetric(2*games/shared, "games/s")
	b.ReportMetric(alone/shared, "workers/process")
}

// fixedRunner answers every request at once with the same pair of games.
type fixedRunner []byte

func (r fixedRunner) Play(context.Context, int, []byte) ([]byte, error) { return r, nil }
func (fixedRunner) Close()                                              {}

// BenchmarkCoordinator has 500 workers, each with its own connection, send real games to
// a coordinator with an embedded server, which referees them again and writes them.
func BenchmarkCoordinator(b *testing.B) {
	const workers, batches = 500, 10_000
	cubist, address, opening := buildCubist(b), freeAddress(b), referee.Opening{FEN: fens("cubic")[1]}
	book := filepath.Join(b.TempDir(), "book.epd")
	if err := os.WriteFile(book, []byte(opening.FEN), 0o600); err != nil {
		b.Fatal(err)
	}
	program := player.Engine{Command: cubist, Options: []player.Option{{Name: "UCI_Variant", Value: "cubic"}}}
	pool := matchplay.NewEnginePool(b.Context(), player.Launcher{Timeout: time.Minute}, []player.Engine{program, program})
	defer pool.Close()
	// Of some games, the longest under 150 plies stands for them all.
	var record referee.Record
	for nodes := 1000; nodes < 1020; nodes++ {
		conditions := referee.Conditions{Rules: engine.Rules{Variant: "cubic"}, Controls: []player.Control{{Nodes: nodes}, {Nodes: nodes}}, Timeout: time.Minute}
		r, err := pool.Play(b.Context(), conditions.Pair(opening, 0, 1))
		if err != nil {
			b.Fatal(err)
		}
		if len(r.Replies) > len(record.Replies) && len(r.Replies) < 150 {
			record = *r
		}
	}
	answer, _ := json.Marshal(matchplay.Result{Scale: 1, Games: []matchplay.Game{{Sides: [2]int{0, 1}, Record: record}, {Sides: [2]int{1, 0}, Record: record}}})

	ctx, stop := context.WithCancel(b.Context())
	var running sync.WaitGroup
	for range workers {
		newRunner := func(context.Context, queue.JobInfo) (queue.Runner, error) { return fixedRunner(answer), nil }
		running.Go(func() {
			_ = queue.Work(ctx, queue.Link{URL: address}, queue.Worker{Concurrency: 1, NewRunner: newRunner})
		})
	}
	u := measure(b, "", cubist, "match", "--variant", "cubic", "--nodes", "1000", "--games", fmt.Sprint(2*batches), "--openings", book, "--pgn", "out.pgn", "--listen", address)
	stop()
	running.Wait()
	b.ReportMetric(batches/u.wall, "batches/s")
	b.ReportMetric(u.megabytes, "MB")
	b.ReportMetric(float64(len(record.Replies)), "plies/game")

	const generated = 200
	source, err := openings.Generate(openings.Recipe{Rules: engine.Rules{Variant: "cubic"}, Plies: 8, Max: 80})
	started := time.Now()
	for i := 0; i < generated && err == nil; i++ {
		_, err = source.Next(b.Context())
	}
	if source.Close(); err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(generated/time.Since(started).Seconds(), "openings/s")
}
