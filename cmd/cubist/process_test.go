//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/cubist-engine/cubist/bench/match"
)

func mustRun(t *testing.T, args ...string) []byte {
	t.Helper()
	out, err := exec.Command("cubist", args...).Output()
	if err != nil {
		t.Fatalf("%v: %v", args, err)
	}
	return out
}

// killSoon starts a command, and kills it at a random moment after it has begun to write.
func killSoon(t *testing.T, random *rand.Rand, begun func() bool, args ...string) {
	t.Helper()
	cmd := exec.Command("cubist", args...)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	for deadline := time.Now().Add(time.Minute); !begun() && time.Now().Before(deadline); {
		time.Sleep(time.Millisecond)
	}
	time.Sleep(time.Duration(random.IntN(100)) * time.Millisecond)
	_ = cmd.Process.Kill()
	_ = cmd.Wait()
}

func exists(path string) func() bool {
	return func() bool {
		_, err := os.Stat(path)
		return err == nil
	}
}

func TestExitStatuses(t *testing.T) {
	for want, commands := range map[int][]string{
		0: {"--version", "perft --depth 1"},
		1: {"analyze --fen nonsense", "convert missing.pgn", "analyze --moves e5"},
		2: {"flibble", "perft", "perft --depth -1", "analyze --variant go", "analyze --depth 1 --nodes 1", "analyze --movetime 5", "tablebase", "match --engine nodes=x", "convert a --to b"},
	} {
		for _, command := range commands {
			cmd := exec.Command("cubist", strings.Fields(command)...)
			if out, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != want || len(out) == 0 {
				t.Errorf("%s: status %d, want %d: %s", command, cmd.ProcessState.ExitCode(), want, out)
			}
		}
	}
}

func TestAKilledBuildResumesToTheSameBytes(t *testing.T) {
	uninterrupted, interrupted, random := t.TempDir(), t.TempDir(), rand.New(rand.NewPCG(1, 1))
	build := []string{"tablebase", "build", "--pieces", "4", "--dir"}
	mustRun(t, append(build, uninterrupted, "--threads", "1")...)
	for range 3 {
		killSoon(t, random, exists(filepath.Join(interrupted, "8x5-1v1.ctb")), append(build, interrupted)...)
	}
	mustRun(t, append(build, interrupted)...)
	files, _ := os.ReadDir(interrupted)
	for _, file := range files {
		got, _ := os.ReadFile(filepath.Join(interrupted, file.Name()))
		if want, err := os.ReadFile(filepath.Join(uninterrupted, file.Name())); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s differs (%v)", file.Name(), err)
		}
	}
	if len(files) != 6 {
		t.Errorf("%d files", len(files))
	}
}

func TestAMatchSurvivesKillsAndAFullDisk(t *testing.T) {
	path, random := filepath.Join(t.TempDir(), "out.pgn"), rand.New(rand.NewPCG(2, 2))
	settings := []string{"match", "--depth", "2", "--games", "60", "--seed", "3", "--concurrency", "2", "--json"}
	resume := []string{"match", "--pgn", path, "--resume", "--json"}
	// A limit on the size of a file fails a write part-way, as a full disk does.
	full := exec.Command("sh", append([]string{"-c", `ulimit -f 20 && exec cubist "$@"`, "sh"}, append(settings, "--pgn", path)...)...)
	if out, err := full.CombinedOutput(); err == nil || !strings.Contains(string(out), "file too large") ||
		!strings.Contains(string(out), "the same command with --resume") {
		t.Fatalf("%v: %s", err, out)
	}
	for range 3 {
		before, _ := os.Stat(path)
		killSoon(t, random, func() bool {
			now, _ := os.Stat(path)
			return now.Size() > before.Size() || bytes.Count(mustRun(t, "convert", path, "--to", "fen"), []byte("\n")) == 60
		}, resume...)
	}
	var got, want match.Report
	if json.Unmarshal(mustRun(t, append(settings, "--pgn", path, "--resume")...), &got) != nil || json.Unmarshal(mustRun(t, settings...), &want) != nil ||
		got.Pairings[0].Pentanomial != want.Pairings[0].Pentanomial || got.Games != 60 {
		t.Fatalf("%+v, want %+v", got, want)
	}
	if lines := bytes.Count(mustRun(t, "convert", path, "--to", "fen"), []byte("\n")); lines != 60 {
		t.Errorf("%d games in the file", lines)
	}
}
