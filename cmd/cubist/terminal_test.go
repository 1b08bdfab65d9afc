//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/cubist-engine/cubist/internal/testutil"
)

// pane is a shell in a real terminal, under a tmux server of its own.
type pane struct {
	*testing.T
	dir string
}

func openPane(t *testing.T, dir string) pane {
	_, err := exec.LookPath("tmux")
	testutil.Need(t, "tmux", err)
	p := pane{t, dir}
	p.tmux("-f", os.DevNull, "new-session", "-d", "-x", "100", "-y", "200", "-c", dir, "sh")
	t.Cleanup(p.hangUp)
	return p
}

func (p pane) command(args ...string) *exec.Cmd {
	return exec.Command("tmux", append([]string{"-u", "-S", filepath.Join(p.dir, "tmux")}, args...)...)
}

func (p pane) tmux(args ...string) string {
	p.Helper()
	out, err := p.command(args...).CombinedOutput()
	if err != nil {
		p.Fatalf("tmux %q: %v: %s", args, err, out)
	}
	return string(out)
}

func (p pane) hangUp() { _ = p.command("kill-server").Run() } // It may have gone already.

func (p pane) keys(keys ...string) { p.tmux(append([]string{"send-keys"}, keys...)...) }

// await returns the screen, with its colours, once that has a pattern.
func (p pane) await(pattern string) (screen string) {
	p.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if screen = p.tmux("capture-pane", "-p", "-e", "-J"); regexp.MustCompile(pattern).MatchString(screen) {
			return screen
		}
	}
	p.Fatalf("the screen never has %s:\n%s", pattern, screen)
	return ""
}

func TestAStudyInATerminalLosesNothing(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	path := filepath.Join(dir, "game.pgn")
	if err := os.WriteFile(path, []byte("[White \"\x1b]0;title\a\"]\n[Variant \"cubic\"]\n\n1. e4 e5 2. Nf3 *\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	p := openPane(t, dir)
	p.keys("cubist study game.pgn --at 2 --threads 1", "Enter")
	p.await(`Depth [1-9]\d*,`)
	if screen := p.await(`Depth 1\d,`); strings.Count(screen, "Depth") != 1 || !strings.Contains(screen, "48;5;136m") || !strings.Contains(screen, "]0;title") {
		t.Errorf("the lines are not replaced in place, the last move has no colour, or a name has acted on the terminal:\n%s", screen)
	}
	p.keys("Nc", "Tab", "Enter", "comm", "Tab", "first", "Enter")
	p.await(`(?s)After 2\. Nc3, in a variation.*The comment is added`)
	p.keys("C-c")
	p.await(`are kept in game\.pgn\.unsaved-`)

	p.keys("clear; cubist study game.pgn --threads 1", "Enter")
	p.await(`(?s)are back.*\{first\}`)
	p.keys("comment second", "Enter", "Up", " again", "Enter")
	p.await(`second again\s+The comment is added`)
	p.hangUp()

	// The study may hold its draft for a moment after its terminal has gone.
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if locks, _ := filepath.Glob(filepath.Join(dir, ".*lock")); locks == nil {
			break
		}
	}
	p = openPane(t, t.TempDir())
	p.keys("cubist study "+path+" --threads 1", "Enter")
	p.await("are back")
	p.keys("save", "Enter")
	p.await("Saved in")
	saved := strings.Join(strings.Fields(readText(t, path)), " ")
	if drafts, _ := filepath.Glob(path + ".unsaved*"); drafts != nil || !strings.Contains(saved, "(2. Nc3 {first} {second} {second again})") {
		t.Errorf("%q, beside %q", saved, drafts)
	}
}

func TestAnalysisOnATerminalLeavesOnlyItsLastDepth(t *testing.T) {
	t.Parallel()
	p := openPane(t, t.TempDir())
	p.keys("cubist analyze --depth 160 --multipv 2", "Enter")
	p.await(`Searching: .* depth 1\d of 160`)
	p.keys("C-c")
	screen := p.await("Best move")
	if rows := regexp.MustCompile(`\d\.\d\ds `).FindAllString(screen, -1); len(rows) != 1 || strings.Contains(screen, "Searching") {
		t.Errorf("got:\n%s", screen)
	}
}
