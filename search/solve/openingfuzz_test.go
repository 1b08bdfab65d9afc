package solve

import (
	"bytes"
	"testing"

	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/sys/store"
)

func FuzzOpening(f *testing.F) {
	grid := checkers.NewGrid(4, 5, false)
	e := &extraction{keys: newKeys(grid), header: OpeningHeader{Board: grid.Size()}}
	e.held = map[[2]army]bool{e.armies(grid.Start()): true}
	var header, whole bytes.Buffer
	if store.WriteHeader(&header, e.header) != nil || e.encode()(&whole) != nil {
		f.Fatal("the seed cannot be written")
	}
	f.Add(whole.Bytes())
	f.Add(append(header.Bytes(), 1, 0, 200))
	f.Fuzz(func(t *testing.T, content []byte) {
		o := &Opening{}
		isSafe := o.read(bytes.NewReader(content)) == nil && o.IsSafe(o.grid.Start())
		if bytes.Equal(content, whole.Bytes()) && !isSafe {
			t.Error("the start is not held")
		}
	})
}
