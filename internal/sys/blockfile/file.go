package blockfile

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"runtime"
	"runtime/debug"
	"sync/atomic"
)

// File is the content of a mapped file, or of one that is being made. It is safe for use by many goroutines.
type File struct {
	format Format
	path   string
	size   int
	// data is the mapped file. Without one, unwritten holds each block as it will be stored.
	data      []byte
	unwritten [][]byte
	// checked has a bit for each uncompressed block whose checksum has been found right.
	checked []atomic.Uint64
	cache   *Cache
	// id tells the files of a cache apart.
	id uint32
	// damage is the first found. It is kept so that reading a bad block again does not allocate.
	damage atomic.Pointer[error]
}

func (f *File) blocks() int     { return (f.size + f.format.BlockSize - 1) / f.format.BlockSize }
func (f *File) firstBlock() int { return headerSize + indexSize*f.blocks() }

func (f *File) blockSize(number int) int {
	return min(f.format.BlockSize, f.size-number*f.format.BlockSize)
}

func (f *File) blockOf(offset int) (number, within int) {
	return offset >> bits.TrailingZeros(uint(f.format.BlockSize)), offset & (f.format.BlockSize - 1)
}

func (f *File) damaged(why string) error {
	if f.damage.Load() == nil {
		err := fmt.Errorf("%s: the %s is damaged: %s", f.path, f.format.Name, why)
		f.damage.CompareAndSwap(nil, &err)
	}
	return *f.damage.Load()
}

// recoverFault is deferred around each use of the mapping, which faults if the file has been cut
// short or its disk has gone. It also keeps the file reachable, and so mapped, until the use is over.
func (f *File) recoverFault(panicOnFault bool, err *error) {
	debug.SetPanicOnFault(panicOnFault)
	if cause := recover(); cause != nil {
		if _, isFault := cause.(interface{ Addr() uintptr }); !isFault {
			panic(cause)
		}
		*err = f.damaged("part of it can no longer be read")
	}
	runtime.KeepAlive(f)
}

// stored returns a block as it is in the file, if its checksum is right.
func (f *File) stored(number int) ([]byte, error) {
	if f.unwritten != nil {
		return f.unwritten[number], nil
	}
	entry := headerSize + indexSize*number
	start := uint64(f.firstBlock())
	end := binary.LittleEndian.Uint64(f.data[entry:])
	if number > 0 {
		start = binary.LittleEndian.Uint64(f.data[entry-indexSize:])
	}
	if start >= end || end > uint64(len(f.data)) || end-start > 2*uint64(f.format.BlockSize) ||
		blockChecksum(number, f.data[start:end]) != binary.LittleEndian.Uint32(f.data[entry+8:]) {
		return nil, f.damaged("a block's checksum is wrong")
	}
	return f.data[start:end], nil
}

// At returns a byte of the content. It does not allocate.
func (f *File) At(offset int) (b byte, err error) {
	if f.format.Compressed {
		var one [1]byte
		err = f.Read(one[:], offset)
		return one[0], err
	}
	defer f.recoverFault(debug.SetPanicOnFault(true), &err)
	number, _ := f.blockOf(offset)
	if word, bit := &f.checked[number>>6], uint64(1)<<(number&63); word.Load()&bit == 0 {
		if _, err := f.stored(number); err != nil {
			return 0, err
		}
		word.Or(bit)
	}
	return f.data[len(f.data)-checksumSize-f.size+offset], nil
}

// Unchecked returns the content of an uncompressed file, in place. It can be trusted once Check
// has passed, and lasts while the file is reachable.
func (f *File) Unchecked() []byte { return f.data[f.firstBlock():][:f.size] }

// Check checks the whole of a mapped file.
func (f *File) Check() (err error) {
	defer f.recoverFault(debug.SetPanicOnFault(true), &err)
	if !endsWithChecksum(f.data) {
		return f.damaged("its checksum is wrong")
	}
	return nil
}
