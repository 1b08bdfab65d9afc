package blockfile

import (
	"bytes"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"github.com/klauspost/compress/zstd"
)

const (
	bucketBits = 10
	ways       = 4
	// CacheBlocks is how many unpacked blocks a cache holds.
	CacheBlocks = ways << bucketBits
)

// Cache holds the blocks last unpacked from any number of files of one format.
type Cache struct {
	buckets [1 << bucketBits]bucket
	files   atomic.Uint32
	decoder *zstd.Decoder
	encoder *zstd.Encoder
	// scratch holds buffers to compress into.
	scratch sync.Pool
}

// bucket holds a few blocks, the most recently used first, so that two in steady use do not evict each other.
type bucket struct {
	sync.Mutex
	slots [ways]slot
}

type slot struct {
	// key is a file's id and a block's number, or zero.
	key   uint64
	block []byte
}

// NewCache returns an empty cache, which takes memory only as it fills.
func (f Format) NewCache() (c *Cache, err error) {
	c = &Cache{scratch: sync.Pool{New: func() any { return new([]byte) }}}
	// The decoder is faster if it may write a little past a block's end.
	stride := f.BlockSize + 64
	blocks := make([]byte, CacheBlocks*stride)
	for i := range CacheBlocks {
		c.buckets[i/ways].slots[i%ways].block = blocks[i*stride:][:0:stride]
	}
	window := max(f.BlockSize, zstd.MinWindowSize)
	if c.decoder, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(0), zstd.WithDecodeAllCapLimit(true), zstd.WithDecoderMaxMemory(2*uint64(window))); err != nil {
		return nil, err
	}
	c.encoder, err = zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBetterCompression), zstd.WithEncoderCRC(false), zstd.WithSingleSegment(true), zstd.WithWindowSize(window))
	return c, err
}

func (c *Cache) compress(block []byte) []byte {
	buffer := c.scratch.Get().(*[]byte)
	defer c.scratch.Put(buffer)
	*buffer = c.encoder.EncodeAll(block, (*buffer)[:0])
	return bytes.Clone(*buffer)
}

// Read copies content from within one block of a compressed file. It does not allocate.
func (f *File) Read(into []byte, offset int) error {
	const fibonacci = 0x9e3779b97f4a7c15
	number, within := f.blockOf(offset)
	key := uint64(f.id)<<32 | uint64(number)
	b := &f.cache.buckets[key*fibonacci>>(64-bucketBits)]
	b.Lock()
	defer b.Unlock()
	way := 0
	for way < ways-1 && b.slots[way].key != key {
		way++
	}
	for ; way > 0; way-- {
		b.slots[way], b.slots[way-1] = b.slots[way-1], b.slots[way]
	}
	s := &b.slots[0]
	if s.key != key {
		s.key = 0
		if err := f.unpack(number, s); err != nil {
			return err
		}
		s.key = key
	}
	copy(into, s.block[within:])
	return nil
}

func (f *File) unpack(number int, s *slot) (err error) {
	defer f.recoverFault(debug.SetPanicOnFault(true), &err)
	stored, err := f.stored(number)
	if err != nil {
		return err
	}
	block, err := f.cache.decoder.DecodeAll(stored, s.block[:0])
	if err != nil || len(block) != f.blockSize(number) {
		return f.damaged("a block cannot be unpacked")
	}
	s.block = block
	return nil
}
