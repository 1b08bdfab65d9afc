package fingerprint

import (
	"os"
	"path/filepath"
	"testing"
)

func TestTablesAndProofsChangeAFoldersDigestAndOtherFilesDoNot(t *testing.T) {
	dir, last := t.TempDir(), ""
	for _, file := range []struct {
		name   string
		counts bool
	}{{"8x5.proof", true}, {"notes.txt", false}, {"8x5-1v1.ctb", true}, {"._8x5-1v1.ctb", false}} {
		if err := os.WriteFile(filepath.Join(dir, file.name), []byte("content"), 0o600); err != nil {
			t.Fatal(err)
		}
		got, err := HashTablebases(dir)
		if err != nil || (got.Digest != last) != file.counts {
			t.Errorf("with %s the digest goes from %q to %q (%v)", file.name, last, got.Digest, err)
		}
		last = got.Digest
	}
}
