package rubikstables

import (
	"testing"

	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/search/tablebase/internal/driver"
)

func BenchmarkBuild(b *testing.B) {
	for b.Loop() {
		dir := b.TempDir()
		ts := New(dir, checkers.NewGrid(4, 6, false))
		files, _ := ts.Files(8)
		if err := driver.Build(b.Context(), ts, dir, files, driver.Work{}); err != nil {
			b.Fatal(err)
		}
	}
}
