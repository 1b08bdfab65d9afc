package traindata

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/sys/store"
)

// After its header, a file has the number of its games as 2 bytes, and then for
// each a gameHeader, its FEN, its moves and its scores.
var format = store.Format{Magic: "CubistTD", Name: "batch of training games", Version: 1, Window: 1 << 17}

type gameHeader struct {
	Plies           uint16
	FENLength       uint8
	WhiteHalfPoints uint8
}

const extension = ".games"

// Path returns where a folder keeps a batch.
func Path(dir string, number int) string {
	return filepath.Join(dir, fmt.Sprintf("%07d%s", number, extension))
}

// Files lists a folder's batches in order. Given a file, it returns that file.
func Files(path string) (files []string, err error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}, err
	}
	entries, err := os.ReadDir(path)
	for _, entry := range entries {
		// macOS leaves a hidden ._ file beside each file that it copies to another file system.
		if name := entry.Name(); strings.HasSuffix(name, extension) && !strings.HasPrefix(name, ".") {
			files = append(files, filepath.Join(path, name))
		}
	}
	return files, err
}

// FilesToRead is like [Files], but a folder with no batches of its own stands for the folders in it.
// A loop keeps its generations in that way.
func FilesToRead(path string) ([]string, error) {
	files, err := Files(path)
	if len(files) > 0 || err != nil {
		return files, err
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if !entry.IsDir() || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		inner, err := Files(filepath.Join(path, entry.Name()))
		if err != nil {
			return nil, err
		}
		files = append(files, inner...)
	}
	return files, nil
}

// Encode returns the bytes of a batch's file.
func (b *Batch) Encode() ([]byte, error) {
	var file bytes.Buffer
	err := format.Encode(&file, b.write)
	return file.Bytes(), err
}

// Save writes a batch into a folder.
func (b *Batch) Save(dir string) error { return format.Write(Path(dir, b.Number), b.write) }

func (b *Batch) write(w io.Writer) error {
	put := func(data any) error { return binary.Write(w, binary.LittleEndian, data) }
	err := cmp.Or(store.WriteHeader(w, b), put(uint16(len(b.Games))))
	for _, g := range b.Games {
		err = cmp.Or(err, put(gameHeader{uint16(len(g.Moves)), uint8(len(g.FEN)), g.WhiteHalfPoints}), put([]byte(g.FEN)), put(g.Moves), put(g.Scores))
	}
	return err
}

// Load reads a batch's file.
func Load(path string) (*Batch, error) {
	b := &Batch{}
	return b, format.Read(path, b.read)
}

// Decode is the reverse of Encode.
func Decode(file []byte) (*Batch, error) {
	b := &Batch{}
	return b, format.Decode(file, b.read)
}

func (b *Batch) read(r io.Reader) error {
	get := func(data any) error { return binary.Read(r, binary.LittleEndian, data) }
	var games uint16
	if err := cmp.Or(store.ReadHeader(r, b), get(&games)); err != nil {
		return err
	}
	if games > GamesPerBatch {
		return fmt.Errorf("it has %d games, and a batch has at most %d", games, GamesPerBatch)
	}
	b.Games = make([]Game, games)
	for i := range b.Games {
		var header gameHeader
		if err := get(&header); err != nil {
			return err
		}
		if header.Plies > engine.MaxPlies || header.WhiteHalfPoints > 2 {
			return fmt.Errorf("game %d is too long, or has no result", i+1)
		}
		fen := make([]byte, header.FENLength)
		moves := make([]uint16, header.Plies)
		scores := make([]int16, header.Plies)
		if err := cmp.Or(get(fen), get(moves), get(scores)); err != nil {
			return err
		}
		b.Games[i] = Game{string(fen), moves, scores, header.WhiteHalfPoints}
	}
	return nil
}
