package store

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"

	"github.com/klauspost/compress/zstd"
)

// Format is a binary format. A file is its magic, its version as 2 bytes, a
// Zstandard stream, and the CRC-32C of all that as 4 bytes. Numbers are little-endian.
type Format struct {
	// Magic is 8 bytes, and Name is for messages.
	Magic, Name string
	Version     uint16
	// Window, a power of two, is the memory that reading a file takes. It is 8 MB if it is zero.
	Window int
	// Level, unless zero, is how hard the content is compressed.
	Level zstd.EncoderLevel
}

const (
	headerSize   = 10
	checksumSize = 4
)

// kind accepts a damaged or truncated file of the format too, so that it can be written again.
func (f Format) kind() Kind {
	return Kind{Name: "Cubist " + f.Name, Matches: func(head []byte) bool {
		return len(head) == 0 || bytes.HasPrefix(head, []byte(f.Magic))
	}}
}

// Check returns the error that Write would give for the path, so that it can be had before the work.
func (f Format) Check(path string) error { return f.kind().Check(path) }

// Write writes a file of the format atomically. It does not replace a file of another kind.
func (f Format) Write(path string, content func(io.Writer) error) error {
	return f.kind().Write(path, func(file io.Writer) error { return f.Encode(file, content) })
}

// Encode writes what a file of the format holds. The same content always gives the same bytes.
func (f Format) Encode(file io.Writer, content func(io.Writer) error) error {
	sum := crc32.New(crc32.MakeTable(crc32.Castagnoli))
	summed := io.MultiWriter(file, sum)
	if _, err := summed.Write(binary.LittleEndian.AppendUint16([]byte(f.Magic), f.Version)); err != nil {
		return err
	}
	compressor, err := zstd.NewWriter(summed, zstd.WithEncoderConcurrency(1), zstd.WithEncoderCRC(false),
		zstd.WithWindowSize(cmp.Or(f.Window, 8<<20)), zstd.WithEncoderLevel(cmp.Or(f.Level, zstd.SpeedDefault)))
	if err != nil {
		return err
	}
	if err := cmp.Or(content(compressor), compressor.Close()); err != nil {
		return err
	}
	return binary.Write(file, binary.LittleEndian, sum.Sum32())
}

// Decode is Read for a file that is in memory.
func (f Format) Decode(file []byte, content func(io.Reader) error) error {
	return f.read(bytes.NewReader(file), int64(len(file)), content)
}

// Read checks a whole file, and only then hands its content over. Every error names the file.
func (f Format) Read(path string, content func(io.Reader) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err == nil {
		err = f.read(file, info.Size(), content)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// maxWindow bounds the memory that a stream can ask for.
const maxWindow = 64 << 20

func (f Format) read(file io.ReaderAt, size int64, content func(io.Reader) error) error {
	var header [headerSize]byte
	if _, err := file.ReadAt(header[:], 0); err != nil || string(header[:len(f.Magic)]) != f.Magic || size < headerSize+checksumSize {
		return fmt.Errorf("this is not a Cubist %s", f.Name)
	}
	sum := crc32.New(crc32.MakeTable(crc32.Castagnoli))
	var stored uint32
	whole := io.NewSectionReader(file, 0, size)
	if _, err := io.CopyN(sum, whole, size-checksumSize); err != nil {
		return err
	}
	if err := binary.Read(whole, binary.LittleEndian, &stored); err != nil || stored != sum.Sum32() {
		return fmt.Errorf("the %s is damaged: its checksum is wrong", f.Name)
	}
	if version := binary.LittleEndian.Uint16(header[len(f.Magic):]); version < 1 || version > f.Version {
		return fmt.Errorf("the %s is of format version %d, and this Cubist reads up to %d", f.Name, version, f.Version)
	}
	decompressor, err := zstd.NewReader(io.NewSectionReader(file, headerSize, size-headerSize-checksumSize),
		zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
	if err != nil {
		return err
	}
	defer decompressor.Close()
	if err := content(decompressor); errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("the %s is damaged: it ends too soon", f.Name)
	} else if err != nil {
		return err
	}
	if n, _ := io.CopyN(io.Discard, decompressor, 1); n > 0 {
		return fmt.Errorf("the %s is damaged: it goes on too long", f.Name)
	}
	return nil
}
