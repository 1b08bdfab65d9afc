package evalfile

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	_ "github.com/cubist-engine/cubist/eval/internal/chesseval"
	_ "github.com/cubist-engine/cubist/eval/internal/rubikseval"
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/internal/testutil"
)

func evaluate(f *File, board game.Board) int {
	if f.Network != nil {
		return f.NewNetwork().Evaluate(board)
	}
	return f.NewLinear().Evaluate(board)
}

// A stored network means something only under the inputs that it was trained on,
// so these scores hold every layout still.
func TestStoredFilesScoreAsTheyDid(t *testing.T) {
	const (
		cubic  = "r1b1k2r/pp2qpPp/2n5/1B1pP3/3n2Q1/2P5/P4PpP/RN2K1NR[BBnr] b Qkq - 0 1"
		chess  = "6k1/1P3p1p/3r2p1/4n3/1b3Q2/p4N2/5PPP/2R3K1 w - - 0 1"
		rubiks = "k1k1k3/1m1k3k/4K1M1/1K1K1k2/K1K3K1 b - - 0 1"
	)
	for _, c := range []struct {
		file, fen string
		want      int
	}{
		{"v1-cubic.network", cubic, 745}, {"v1-cubic.network", chess, 907}, {"v1-rubiks.network", rubiks, 26}, {"v1-cubic.classical", cubic, 571},
		{"v2-rubiks.network", rubiks, 20},
	} {
		f, err := Load("testdata/" + c.file)
		if err != nil {
			t.Fatal(err)
		}
		rules := f.Rules
		if c.fen == chess {
			rules.Variant = "chess" // the layout is shared
		}
		if board, _ := testutil.Game(t, rules, c.fen).Snapshot(0); evaluate(f, board) != c.want {
			t.Errorf("%s scores %s as %d, want %d", c.file, c.fen, evaluate(f, board), c.want)
		}
	}
}

func TestAVersion1NetworkIsSavedWholeAndSmaller(t *testing.T) {
	const old = "testdata/v1-cubic.network"
	want, err := Load(old)
	if err != nil {
		t.Fatal(err)
	}
	want.Network.Weights[0], want.Network.Weights[1] = math.MinInt16, math.MaxInt16
	want.Curve.MarginSlope = -0.5
	path := filepath.Join(t.TempDir(), "network")
	if err := want.Save(path); err != nil {
		t.Fatal(err)
	}
	if got, err := Load(path); err != nil || got.Curve != want.Curve || !reflect.DeepEqual(got.Network, want.Network) {
		t.Fatalf("the network came back changed, with the error %v", err)
	}
	before, _ := os.ReadFile(old)
	if after, _ := os.ReadFile(path); len(after) > len(before)*9/10 {
		t.Errorf("%d bytes became %d", len(before), len(after))
	}
}

func TestWeightsThatAreTooFewTooManyOrTooGreatAreRefused(t *testing.T) {
	for _, text := range []string{"\x01", "\x01\x02\x03", "\x01\x80", "\x01\x80\x80\x04"} {
		if err := readVarints(strings.NewReader(text), make([]int16, 2)); !errors.Is(err, errWeights) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func FuzzVarints(f *testing.F) {
	f.Add([]byte("\x01\xff\xff\x03\x00"))
	f.Fuzz(func(t *testing.T, text []byte) {
		weights, again := make([]int16, 3), make([]int16, 3)
		if readVarints(bytes.NewReader(text), weights) != nil {
			return
		}
		var written bytes.Buffer
		if err := cmp.Or(writeVarints(&written, weights), readVarints(&written, again)); err != nil || !slices.Equal(weights, again) {
			t.Errorf("%v came back as %v: %v", weights, again, err)
		}
	})
}

// FuzzFile changes what is inside the checksum. Whatever loads must be safe to play with.
func FuzzFile(f *testing.F) {
	// The fuzzer crawls on a whole network, so most of its weights are left off, and zeros follow.
	zeros := make([]byte, 1<<19)
	for name, most := range map[string]int64{"v1-rubiks.network": 400, "v1-cubic.classical": 1 << 16} {
		if err := format.Read("testdata/"+name, func(r io.Reader) error {
			content, err := io.ReadAll(r)
			f.Add(content[:min(int64(len(content)), most)])
			return err
		}); err != nil {
			f.Fatal(err)
		}
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		if file := (&File{}); file.read(io.MultiReader(bytes.NewReader(content), bytes.NewReader(zeros))) == nil {
			board, _ := testutil.Game(t, file.Rules, "").Snapshot(0)
			evaluate(file, board)
		}
	})
}
