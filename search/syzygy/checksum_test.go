package syzygy

import (
	"encoding/hex"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// A made-up file of n chunks is zeros, but that chunk k starts with the byte k+1, and its last chunk has 640 bytes.
// The format's own generator gave these checksums. They take every path through the hash of the chunks' hashes.
var checksumsByChunks = map[int]string{
	2: "b052be59c88db8f0814eb4ba58bb98ef", 4: "03a667c9aa34eae7b46122a65ed23f3b", 5: "66eda2215f339db6e9ba5a72efc26ff4",
	6: "86c71c06a6d1c879aa53668193b969e3", 8: "06f63d1e6c83775d0af072132ac6c539", 9: "c834aa8e459b6788fee5de9a39878f5c",
	28: "cd6ed068d8ff2ca93e62364de0f8f007", 29: "887bca50a903dab0c0272e6622bd954a", 31: "c21b655a761b811fb5d4e543afcd597e",
}

const lastChunkSize = 640

func TestChecksumsOfManyChunks(t *testing.T) {
	var hashes []byte
	chunk := make([]byte, chunkSize)
	for chunks := 1; chunks <= 31; chunks++ {
		chunk[0] = byte(chunks)
		if want, _ := hex.DecodeString(checksumsByChunks[chunks]); len(want) > 0 {
			if err := checkSum(want, appendChunkHash(hashes, chunk[:lastChunkSize])); err != nil {
				t.Errorf("%d chunks: %v", chunks, err)
			}
		}
		hashes = appendChunkHash(hashes, chunk)
	}
}

func TestAFileOfSeveralChunksIsCheckedAgainOnlyOnceItIsWritten(t *testing.T) {
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
	stored, _ := hex.DecodeString(checksumsByChunks[2])
	data := append(make([]byte, chunkSize+lastChunkSize), stored...)
	data[0], data[chunkSize] = 1, 2
	path, written := filepath.Join(t.TempDir(), "table"), time.Now()
	check := func(modified time.Time) (wasRead bool, err error) {
		if err := errors.Join(os.WriteFile(path, data, 0o600), os.Chtimes(path, modified, modified)); err != nil {
			t.Fatal(err)
		}
		s := &Tablebase{checker: new(checker)}
		err = s.checkLarge(&file{path: path}, stored)
		return s.checker.buffer != nil, err
	}
	for run, wantRead := range []bool{true, false} {
		if wasRead, err := check(written); wasRead != wantRead || err != nil {
			t.Errorf("run %d: read is %v; %v", run, wasRead, err)
		}
	}
	data[chunkSize+1]++
	for range 2 {
		if _, err := check(written.Add(time.Minute)); !errors.Is(err, errChecksum) {
			t.Error(err)
		}
	}
}

func TestAnImpatientProbeDoesWithoutAFileThatIsBeingChecked(t *testing.T) {
	impatient, f := make(chan struct{}), &file{checked: make(chan struct{})}
	close(impatient)
	s := &Tablebase{impatient: impatient}
	before := s.awaitCheck(f)
	close(f.checked)
	if after := s.awaitCheck(f); before || !after {
		t.Errorf("the file is used before its check: %v; and after: %v", before, after)
	}
}

func BenchmarkChecksum(b *testing.B) {
	chunk := make([]byte, chunkSize)
	b.SetBytes(chunkSize)
	for b.Loop() {
		cityHashCRC256(chunk)
	}
}
