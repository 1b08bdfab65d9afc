package pgn_test

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/protocol/pgn"
)

func TestAPipelineGivesWhatItsReaderWouldInTheSameOrder(t *testing.T) {
	games := []string{
		"[Event \"a\"]\n\n1. e4 e5 (1... c5 2. Nf3) 2. Nf3 1-0", "[Event \"bad\"]\n\n1. e5 *", "A title\n[Event \"b\"]\n[Event \"b\"]\n1. b2-a3 *",
		"[Event \"long\"]\n1. d4 {" + strings.Repeat("word ", 2000) + "} *", "[Event \"open\"]\n1. d4 {never closed",
	}
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(games), 0, 60).Draw(t, "games"), "\n\n")
		end := rapid.SampledFrom([]error{io.EOF, errors.New("the disk failed")}).Draw(t, "end")
		open := func() *pgn.Reader {
			return pgn.NewReader(io.MultiReader(strings.NewReader(text), iotest.ErrReader(end)), "file", engine.Rules{})
		}
		describe := func(r *pgn.Record) string {
			if r == nil {
				return ""
			}
			written, _ := r.AppendText(nil)
			return fmt.Sprint(r.Number, r.StartLine, r.Warnings, r.Text, string(written))
		}
		reader, pipeline := open(), pgn.NewPipeline(open(), describe)
		for ends := 0; ends < 2; {
			want, wantErr := reader.Next()
			got, prepared, err := pipeline.Next()
			if describe(got) != describe(want) || prepared != describe(want) || fmt.Sprint(err) != fmt.Sprint(wantErr) {
				t.Fatalf("got %.200q, %v; want %.200q, %v", prepared, err, describe(want), wantErr)
			}
			if errors.Is(err, end) {
				ends++
			}
		}
	})
}

func TestAPipelineKeepsNoTextThatItHasPassed(t *testing.T) {
	// Each game is shorter than the last, so that none covers what an earlier one left behind.
	var parts []io.Reader
	padding := strings.Repeat("\n", 1<<19)
	for moves := 160; moves > 0; moves-- {
		parts = append(parts, strings.NewReader(padding), strings.NewReader("[Event \"a\"]\n1. e4 "+strings.Repeat("$1 ", moves)+"{"+strings.Repeat("x", 1<<14)+"} *"))
	}
	pipeline := pgn.NewPipeline(pgn.NewReader(io.MultiReader(parts...), "file", engine.Rules{}), func(*pgn.Record) bool { return true })
	for _, _, err := pipeline.Next(); !errors.Is(err, io.EOF); _, _, err = pipeline.Next() {
		if err != nil {
			t.Fatal(err)
		}
	}
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	runtime.KeepAlive(pipeline)
	if limit := uint64(30+3*runtime.GOMAXPROCS(0)) << 20; stats.HeapAlloc > limit {
		t.Errorf("%d MB are still in use", stats.HeapAlloc>>20)
	}
}
