package main

import (
	"bytes"
	"encoding/xml"
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestAControlCharacterInANameReachesNeitherTheTerminalNorAPlot(t *testing.T) {
	t.Chdir(t.TempDir())
	const name = "a\x1b[2J\x07\uffffb"
	// The result contradicts its tag, which gives a warning.
	if err := os.WriteFile(name+"2.pgn", []byte("[Result \"1-0\"]\n\n1. e4 0-1\n"), 0o600); err != nil {
		t.Skip("this system allows no such name")
	}
	for _, args := range [][]string{
		{"match", "--engine", "name=" + name, "--depth", "1", "--games", "4", "--maxmoves", "2", "--plot", "plot.svg"},
		{"convert", name + ".pgn"},
		{"convert", name + "2.pgn"},
	} {
		if out, _ := exec.Command("cubist", args...).CombinedOutput(); bytes.ContainsAny(out, "\x1b\x07") || !bytes.Contains(out, []byte("a [2J  b")) {
			t.Errorf("%s printed %q", args[0], out)
		}
	}
	if picture, err := os.ReadFile("plot.svg"); err != nil || xml.Unmarshal(picture, new(any)) != nil {
		t.Errorf("the plot is missing, or is not XML (%v)", err)
	}
}

func TestAnnotateLeavesOutAGameThatWouldBeTooLongToRead(t *testing.T) {
	t.Chdir(t.TempDir())
	games := "1. e4 {" + strings.Repeat("x", 1<<20-100) + "} e5 *\n\n1. d4 d5 *\n"
	if err := os.WriteFile("long.pgn", []byte(games), 0o600); err != nil {
		t.Fatal(err)
	}
	for run := range 2 {
		out, err := exec.Command("cubist", "annotate", "long.pgn", "--depth", "1", "--output", "out.pgn").CombinedOutput()
		written, _ := os.ReadFile("out.pgn")
		if err == nil || !strings.Contains(string(out), "long.pgn:1: game 1 would pass the limit") || bytes.Count(written, []byte("1. d4")) != 1 || len(written) > 1000 {
			t.Errorf("run %d wrote %d bytes, and ended with %v: %.200s", run, len(written), err, out)
		}
	}
}
