package syzygy

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
)

const (
	// chunkSize is how much of a file has a hash of its own. The checksum is a hash of those hashes.
	chunkSize = 16 << 20
	// smallSize is the largest file that is checked on the spot, which takes about a millisecond.
	smallSize = 1 << 20
)

var (
	errChecksum  = errors.New("its checksum is wrong")
	errUnchecked = errors.New("the file is still being checked")
)

// startCheck checks a small file, and has a large one checked in the background. No probe uses a file before that is done.
func (s *Tablebase) startCheck(f *file) error {
	data := f.table.data
	if len(data) <= smallSize {
		return checkSum(data[len(data)-checksumSize:], appendChunkHash(nil, data[:len(data)-checksumSize]))
	}
	stored := bytes.Clone(data[len(data)-checksumSize:])
	f.checked = make(chan struct{})
	go func() {
		defer close(f.checked)
		if err := s.checkLarge(f, stored); err != nil {
			_ = s.fail(f, err)
		}
	}()
	return nil
}

// awaitCheck reports whether a file's check is over, after waiting for as long as it may.
func (s *Tablebase) awaitCheck(f *file) bool {
	if f.checked == nil || f.isChecked.Load() {
		return true
	}
	select {
	case <-f.checked:
	case <-s.impatient:
	}
	select {
	case <-f.checked:
		f.isChecked.Store(true)
		return true
	default:
		return false
	}
}

// checkLarge reads the file and not its mapping, which may be closed meanwhile.
func (s *Tablebase) checkLarge(f *file, stored []byte) error {
	opened, err := os.Open(f.path)
	if err != nil {
		return err
	}
	defer opened.Close()
	info, err := opened.Stat()
	if err != nil {
		return err
	}
	receipt := receiptPath(f.path, info, stored)
	if _, err := os.Stat(receipt); err == nil {
		return nil
	}
	var hashes []byte
	for left := info.Size() - checksumSize; left > 0; left -= chunkSize {
		if failure := f.failure.Load(); failure != nil {
			return *failure
		}
		if hashes, err = s.checker.hashChunk(hashes, opened, min(left, chunkSize)); err != nil {
			return err
		}
	}
	if err := checkSum(stored, hashes); err != nil {
		return err
	}
	if receipt != "" && os.MkdirAll(filepath.Dir(receipt), 0o755) == nil {
		_ = os.WriteFile(receipt, nil, 0o644) // Without it, the next run checks the file again.
	}
	return nil
}

// receiptPath names an empty file in the user's cache, which says that a table has passed its check and has not
// been written since. It returns "" for a table of one chunk, which is quick to check again.
func receiptPath(path string, info os.FileInfo, stored []byte) string {
	cache, err := os.UserCacheDir()
	absolute, pathErr := filepath.Abs(path)
	if err != nil || pathErr != nil || info.Size() <= chunkSize {
		return ""
	}
	name := sha256.Sum256(fmt.Appendln(nil, absolute, info.Size(), info.ModTime().UnixNano(), stored))
	return filepath.Join(cache, "cubist", "syzygy-checked", fmt.Sprintf("%x", name[:16]))
}

// checker lets the checks take turns, a chunk at a time, so that together they use one core and one buffer.
type checker struct {
	turn   sync.Mutex
	buffer []byte
}

func (c *checker) hashChunk(hashes []byte, from io.Reader, size int64) ([]byte, error) {
	c.turn.Lock()
	defer c.turn.Unlock()
	if c.buffer == nil {
		c.buffer = make([]byte, chunkSize)
	}
	if _, err := io.ReadFull(from, c.buffer[:size]); err != nil {
		return nil, err
	}
	return appendChunkHash(hashes, c.buffer[:size]), nil
}

func appendChunkHash(hashes, chunk []byte) []byte {
	for _, w := range cityHashCRC256(chunk) {
		hashes = binary.LittleEndian.AppendUint64(hashes, w)
	}
	return hashes
}

// checkSum compares the checksum that a file ends with, and that of its chunks' hashes.
func checkSum(stored, hashes []byte) error {
	if cityHashCRC128(hashes) != [2]uint64{word(stored, 0), word(stored, 1)} {
		return errChecksum
	}
	return nil
}
