// Package memory allocates large arrays outside the Go heap, and knows how much memory is
// free. On the heap, the garbage collector would let garbage grow to the size of the array,
// and a failed allocation would end the process.
package memory

import (
	"fmt"
	"runtime"
	"unsafe"
)

// Block is zeroed memory for items that hold no pointers. Keep the Block
// reachable for as long as its items are in use.
type Block[T any] struct {
	Items   []T
	raw     []byte
	cleanup runtime.Cleanup
}

// hugePageSize is the size and alignment that lets the system use huge pages.
const hugePageSize = 2 << 20

// Allocate returns as many items as fit in size bytes.
func Allocate[T any](size int) (*Block[T], error) {
	b := &Block[T]{}
	count := size / int(unsafe.Sizeof(*new(T)))
	if count <= 0 {
		return b, nil
	}
	if err := Check(size); err != nil {
		return nil, err
	}
	raw, err := reserve(size + hugePageSize)
	if err != nil {
		return nil, fmt.Errorf("the system refused %d MB of memory: %w", size>>20, err)
	}
	aligned := raw[-uintptr(unsafe.Pointer(&raw[0]))%hugePageSize:][:size]
	adviseHugePages(aligned)
	b.raw, b.Items = raw, unsafe.Slice((*T)(unsafe.Pointer(&aligned[0])), count)
	b.cleanup = runtime.AddCleanup(b, release, raw)
	return b, nil
}

// Free returns the memory now rather than when the block is collected.
func (b *Block[T]) Free() {
	if b.raw != nil {
		b.cleanup.Stop()
		release(b.raw)
		b.raw, b.Items = nil, nil
	}
}

// Contiguous is make for an array of a megabyte or so, with no pointers, that is read at
// random. It stays on the Go heap, but asks for huge pages, which cause fewer TLB misses
// and fewer cache conflicts.
func Contiguous[T any](count int) []T {
	size := int(unsafe.Sizeof(*new(T)))
	pages := (count*size + hugePageSize - 1) / hugePageSize
	raw := make([]byte, (pages+1)*hugePageSize)
	aligned := raw[-uintptr(unsafe.Pointer(&raw[0]))%hugePageSize:][:pages*hugePageSize]
	adviseHugePages(aligned)
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(aligned))), count)
}
