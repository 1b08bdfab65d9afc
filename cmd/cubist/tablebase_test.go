//go:build unix

package main

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
)

func TestAKilledCubicBuildResumesToTheSameBytes(t *testing.T) {
	uninterrupted, interrupted, random := t.TempDir(), t.TempDir(), rand.New(rand.NewPCG(1, 1))
	build := []string{"tablebase", "build", "--ending", "KP+NvKP", "--dir"}
	mustRun(t, append(build, uninterrupted, "--threads", "1")...)
	for _, written := range []string{"KvK.ctb", "cubic-KPvK.ctb", "cubic-KNvKP.ctb"} {
		killSoon(t, random, exists(filepath.Join(interrupted, written)), append(build, interrupted)...)
	}
	mustRun(t, append(build, interrupted, "--threads", "3")...)
	// This is what a kill leaves when the last table has just been written.
	for _, left := range []string{".chess.cubist-lock", ".cubic-KP+NvKP.ctb.cubist-tmp.lock"} {
		if err := os.WriteFile(filepath.Join(interrupted, left), nil, 0o600); err != nil {
			t.Fatal(err)
		}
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
