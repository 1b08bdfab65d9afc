package blockfile

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/cubist-engine/cubist/internal/sys/store"
)

// sample is a file too large to be checked when it is opened.
type sample struct {
	Format
	cache           *Cache
	path            string
	content, stored []byte
}

func newSample(t testing.TB, compressed bool, size int) sample {
	t.Helper()
	s := sample{Format: Format{store.Format{Magic: "TESTFILE", Name: "test file", Version: 2}, 64, compressed}, path: filepath.Join(t.TempDir(), "table")}
	random := rand.New(rand.NewPCG(1, 2))
	for range size {
		s.content = append(s.content, byte(random.IntN(5)))
	}
	var err error
	if s.cache, err = s.NewCache(); err != nil {
		t.Fatal(err)
	}
	file := s.New(s.path, size, s.cache)
	file.Put(128, s.content[128:])
	file.Put(0, s.content[:128])
	if err = file.Write(); err == nil {
		s.stored, err = os.ReadFile(s.path)
	}
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// open opens other bytes under the sample's name.
func (s sample) open(t testing.TB, stored []byte) (*File, error) {
	path := filepath.Join(t.TempDir(), filepath.Base(s.path))
	if err := os.WriteFile(path, stored, 0o600); err != nil {
		t.Fatal(err)
	}
	return s.Open(path, len(s.content), s.cache)
}

// mustNotMislead reads a byte of each block, and returns how many were refused.
func (s sample) mustNotMislead(t testing.TB, file *File) (refused int) {
	for offset := 0; offset < len(s.content); offset += s.BlockSize - 1 {
		if b, err := file.At(offset); err != nil && strings.Contains(err.Error(), file.path) {
			refused++
		} else if err != nil || b != s.content[offset] {
			t.Errorf("byte %d is %d (%v), want %d", offset, b, err, s.content[offset])
			break
		}
	}
	return refused
}

func TestManyGoroutinesReadMoreBlocksThanTheCacheHolds(t *testing.T) {
	for _, compressed := range []bool{false, true} {
		s := newSample(t, compressed, 2*CacheBlocks*64+7)
		file, err := s.open(t, s.stored)
		if err != nil || file.Check() != nil || !compressed && !bytes.Equal(file.Unchecked(), s.content) {
			t.Fatal(err)
		}
		var group sync.WaitGroup
		for range 4 {
			group.Go(func() {
				if refused := s.mustNotMislead(t, file); refused > 0 {
					t.Errorf("%d bytes were refused", refused)
				}
			})
		}
		group.Wait()
	}
}

func TestDamageAnywhereIsFoundAndSparesTheOtherBlocks(t *testing.T) {
	for _, compressed := range []bool{false, true} {
		s, random := newSample(t, compressed, 60_000), rand.New(rand.NewPCG(3, 4))
		for i := range 60 {
			damaged, offset := slices.Clone(s.stored), random.IntN([]int{headerSize, len(s.stored) - checksumSize}[min(i/20, 1)])
			damaged[offset] ^= 1 << random.IntN(8)
			file, err := s.open(t, damaged)
			if (err != nil) != (offset < headerSize) {
				t.Fatalf("byte %d: error %v", offset, err)
			}
			if err != nil {
				continue
			}
			if refused := s.mustNotMislead(t, file); refused == 0 || refused > 4 || file.Check() == nil {
				t.Errorf("byte %d: %d refused, error %v", offset, refused, file.Check())
			}
		}
	}
}

func TestAFileOfAnotherLengthVersionOrSizeIsRefused(t *testing.T) {
	s := newSample(t, true, 60_000)
	for want, stored := range map[string][]byte{
		"not a Cubist test file": nil,
		"ends too soon":          s.stored[:40],
		"and should have":        s.stored[:len(s.stored)-1],
		"format version 3":       append([]byte("TESTFILE\x03"), s.stored[9:]...),
		ErrOlder.Error():         append([]byte("TESTFILE\x01"), s.stored[9:]...),
	} {
		if _, err := s.open(t, stored); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
	if _, err := s.Open(s.path, 70_000, s.cache); err == nil || !strings.Contains(err.Error(), "70000 entries") {
		t.Errorf("error %v", err)
	}
}

func TestAFileCutShortWhileMappedGivesErrors(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a mapped file cannot be cut short")
	}
	for _, compressed := range []bool{false, true} {
		s := newSample(t, compressed, 60_000)
		file, err := s.open(t, s.stored)
		if err != nil || os.Truncate(file.path, 0) != nil {
			t.Fatal(err)
		}
		if s.mustNotMislead(t, file) == 0 || file.Check() == nil {
			t.Error("nothing was refused")
		}
	}
}

func FuzzOpen(f *testing.F) {
	samples := map[bool]sample{}
	for _, compressed := range []bool{false, true} {
		samples[compressed] = newSample(f, compressed, 60_000)
		f.Add(compressed, uint16(headerSize), []byte{255, 255}, uint16(0))
	}
	f.Fuzz(func(t *testing.T, compressed bool, offset uint16, patch []byte, cut uint16) {
		s := samples[compressed]
		stored := slices.Clone(s.stored[:len(s.stored)-int(cut)%len(s.stored)])
		copy(stored[int(offset)%len(stored):], patch)
		if file, err := s.open(t, stored); err == nil {
			s.mustNotMislead(t, file)
		}
	})
}
