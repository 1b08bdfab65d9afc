package console

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
)

func TestSaveReplacesOnlyWhatItWrote(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game.pgn")
	const others = "1. d4 d5 *\n"
	out := playAsWhite(t, nil, func(typed io.Writer) {
		_, _ = io.WriteString(typed, "e4\nsave "+path+"\nNf3\nsave\n")
		synctest.Wait()
		if err := os.WriteFile(path, []byte(others), 0o600); err != nil {
			t.Error(err)
		}
		_, _ = io.WriteString(typed, "save\nquit\n")
	})
	text, _ := os.ReadFile(path)
	if string(text) != others || strings.Count(out, "Saved in") != 2 || !strings.Contains(out, "has changed since it was saved") {
		t.Errorf("the file holds %q, after:\n%s", text, out)
	}
}
