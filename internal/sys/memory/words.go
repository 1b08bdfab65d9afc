package memory

import "unsafe"

// Words returns the same memory as 64-bit words. Every target is little-endian, as the files are.
func Words(bytes []byte) []uint64 {
	return unsafe.Slice((*uint64)(unsafe.Pointer(unsafe.SliceData(bytes))), len(bytes)/8)
}

// Bytes is the reverse of Words.
func Bytes(words []uint64) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(words))), 8*len(words))
}
