// Package blockfile stores a large array of bytes in blocks, each with its own checksum, so that
// opening a file is instant and any byte can be read without the rest.
//
// A file is a header, an index, the blocks, and the CRC-32C of all that. The header is a magic
// of 8 bytes, a version of 2, the fields of [header], and their CRC-32C. The index gives each block
// the offset of its end in 8 bytes, and its CRC-32C in 4. Numbers are little-endian.
package blockfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"sync/atomic"

	"github.com/cubist-engine/cubist/internal/sys/memory"
	"github.com/cubist-engine/cubist/internal/sys/store"
)

// Format is a kind of file. Those of earlier versions than its own are not in blocks.
type Format struct {
	store.Format
	// BlockSize, a power of two, is the size of every block but the last.
	BlockSize int
	// Compressed makes each block a Zstandard frame, which is read through a Cache.
	Compressed bool
}

// ErrOlder is the error of opening a file of an earlier version, which store.Format reads.
var ErrOlder = errors.New("it is of an earlier format version")

type header struct {
	Magic                 [8]byte
	Version               uint16
	ContentSize, FileSize uint64
	// Name is the file's own, padded with zeros, so that a renamed file is found out.
	Name [64]byte
}

const (
	checksumSize = 4
	headerSize   = 8 + 2 + 8 + 8 + 64 + checksumSize
	indexSize    = 8 + checksumSize
	// maxCheckedOnOpen is the size of a file that takes hardly longer to check than to open.
	maxCheckedOnOpen = 32 << 10
)

// castagnoli is constant.
var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// blockChecksum starts from the block's number, so that a damaged index cannot pass one block off as another.
func blockChecksum(number int, stored []byte) uint32 {
	return crc32.Update(uint32(number), castagnoli, stored)
}

func endsWithChecksum(data []byte) bool {
	end := len(data) - checksumSize
	return crc32.Checksum(data[:end], castagnoli) == binary.LittleEndian.Uint32(data[end:])
}

func (f Format) file(path string, size int, cache *Cache) *File {
	file := &File{format: f, path: path, size: size, cache: cache}
	if f.Compressed {
		file.id = cache.files.Add(1)
	}
	return file
}

// New starts a file in memory, for content of some size. Only a compressed format needs a cache.
func (f Format) New(path string, size int, cache *Cache) *File {
	file := f.file(path, size, cache)
	file.unwritten = make([][]byte, file.blocks())
	return file
}

// Put sets whole blocks of a new file, and may keep the content until the file is written.
// Goroutines may put different blocks at once, and read those that were put before.
func (f *File) Put(offset int, content []byte) {
	for number := offset / f.format.BlockSize; len(content) > 0; number++ {
		block := content[:f.blockSize(number)]
		content = content[len(block):]
		if f.format.Compressed {
			block = f.cache.compress(block)
		}
		f.unwritten[number] = block
	}
}

// Write writes a new file atomically. It does not replace a file of another kind.
func (f *File) Write() error {
	if err := f.format.Check(f.path); err != nil {
		return err
	}
	var index []byte
	end := uint64(f.firstBlock())
	for number, block := range f.unwritten {
		end += uint64(len(block))
		index = binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint64(index, end), blockChecksum(number, block))
	}
	h := header{Magic: [8]byte([]byte(f.format.Magic)), Version: f.format.Version, ContentSize: uint64(f.size), FileSize: end + checksumSize}
	copy(h.Name[:], filepath.Base(f.path))
	head, err := binary.Append(nil, binary.LittleEndian, h)
	if err != nil {
		return err
	}
	head = binary.LittleEndian.AppendUint32(head, crc32.Checksum(head, castagnoli))
	return store.WriteFile(f.path, func(w io.Writer) error {
		sum := crc32.New(castagnoli)
		summed := io.MultiWriter(w, sum)
		for _, part := range append([][]byte{head, index}, f.unwritten...) {
			if _, err := summed.Write(part); err != nil {
				return err
			}
		}
		return binary.Write(w, binary.LittleEndian, sum.Sum32())
	})
}

// Open maps a file whose content must be of some size. It checks the header and the length, and all
// of a small file. Every error names the file. The file is unmapped when it is no longer reachable.
func (f Format) Open(path string, size int, cache *Cache) (*File, error) {
	data, unmap, err := memory.MapFile(path)
	if err != nil {
		return nil, err
	}
	file := f.file(path, size, cache)
	file.data = data
	if err := file.checkHeader(); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), unmap())
	}
	if !f.Compressed {
		file.checked = make([]atomic.Uint64, (file.blocks()+63)/64)
	}
	runtime.AddCleanup(file, func(unmap func() error) { _ = unmap() }, unmap)
	return file, nil
}

// checkHeader reads the file and not its mapping, so that a file takes no memory until it is used.
func (f *File) checkHeader() error {
	file, err := os.Open(f.path)
	if err != nil {
		return err
	}
	defer file.Close()
	head := make([]byte, headerSize)
	if len(f.data) <= maxCheckedOnOpen {
		head = make([]byte, len(f.data))
	}
	if _, err := io.ReadFull(file, head); err != nil {
		return err
	}
	var h header
	kind := f.format.Name
	if len(head) < len(h.Magic)+2 || string(head[:len(h.Magic)]) != f.format.Magic {
		return fmt.Errorf("this is not a Cubist %s", kind)
	}
	h.Version = binary.LittleEndian.Uint16(head[len(h.Magic):])
	if h.Version > f.format.Version || h.Version == 0 {
		return fmt.Errorf("the %s is of format version %d, and this Cubist reads up to %d", kind, h.Version, f.format.Version)
	} else if h.Version < f.format.Version {
		return ErrOlder
	}
	if _, err := binary.Decode(head, binary.LittleEndian, &h); err != nil || len(head) < headerSize {
		return fmt.Errorf("the %s is damaged: it ends too soon", kind)
	}
	switch name, _, _ := bytes.Cut(h.Name[:], []byte{0}); {
	case !endsWithChecksum(head[:headerSize]):
		return fmt.Errorf("the %s is damaged: its header's checksum is wrong", kind)
	case h.FileSize != uint64(len(f.data)):
		return fmt.Errorf("the %s is damaged: it has %d bytes, and should have %d", kind, len(f.data), h.FileSize)
	case len(head) == len(f.data) && !endsWithChecksum(head):
		return fmt.Errorf("the %s is damaged: its checksum is wrong", kind)
	case string(name) != filepath.Base(f.path):
		return fmt.Errorf("it holds another table, whose name should be %s", name)
	case h.ContentSize != uint64(f.size), len(f.data) < f.firstBlock()+checksumSize,
		!f.format.Compressed && len(f.data) != f.firstBlock()+f.size+checksumSize:
		return fmt.Errorf("the %s is damaged: it does not hold the %d entries that it should", kind, f.size)
	}
	return nil
}
