// Package evalfile is the file that holds a fitted evaluation: a network, or the
// weights of a hand-written one.
package evalfile

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/klauspost/compress/zstd"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/eval/internal/features"
	"github.com/cubist-engine/cubist/eval/internal/nnue"
	"github.com/cubist-engine/cubist/eval/internal/terms"
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/internal/sys/store"
)

// A file is its header, and then any network's weights.
var format = store.Format{Magic: "CubistEV", Name: "evaluation", Version: 2, Window: 1 << 17, Level: zstd.SpeedBetterCompression}

// File is a fitted evaluation. It has a Network or Weights.
type File struct {
	// Rules are those of the games that it was fitted to.
	Rules   engine.Rules  `json:"rules"`
	Curve   Curve         `json:"curve"`
	Network *nnue.Network `json:"network,omitempty"`
	Weights terms.Values  `json:"weights,omitempty"`

	// Size is that of the rules' board. It is set when the file is loaded.
	Size game.Size `json:"-"`

	layout *features.Layout
}

// header is what a file holds before any network's weights.
type header struct {
	*File
	// Varints says that the weights are varints. In version 1 each has two bytes, which compress less well.
	Varints bool `json:"varints,omitempty"`
}

// Save writes the file.
func (f *File) Save(path string) error {
	return format.Write(path, func(w io.Writer) error {
		if err := store.WriteHeader(w, header{File: f, Varints: f.Network != nil}); err != nil || f.Network == nil {
			return err
		}
		return writeVarints(w, f.Network.Weights)
	})
}

// Load reads a file, and checks that it can be played with.
func Load(path string) (*File, error) {
	f := &File{}
	return f, format.Read(path, f.read)
}

// Decode is Load for a file that is in memory.
func Decode(file []byte) (*File, error) {
	f := &File{}
	return f, format.Decode(file, f.read)
}

func (f *File) read(r io.Reader) error {
	h := header{File: f}
	if err := store.ReadHeader(r, &h); err != nil {
		return err
	}
	start, err := engine.NewGame(f.Rules, "")
	if err != nil {
		return err
	}
	board, _ := start.Snapshot(0)
	f.Rules, f.Size = start.Rules(), board.Size()
	if !f.Curve.isValid() {
		return errors.New("its curve of winning chances is out of range")
	}
	n := f.Network
	if n == nil {
		return f.Weights.Apply(VariantOf(f.Rules.Variant).Classical().Weights())
	}
	if f.layout, err = Layout(f.Rules, cmp.Or(n.Layout, "unnamed")); err != nil {
		return err
	}
	if err := nnue.CheckWidth(f.layout, n.Width); err != nil {
		return err
	}
	n.Weights = make([]int16, nnue.Size(f.layout, n.Width))
	if h.Varints {
		err = readVarints(r, n.Weights)
	} else {
		err = binary.Read(r, binary.LittleEndian, n.Weights)
	}
	return cmp.Or(err, n.Check(f.layout))
}

// Layouts returns the NNUE layouts of some rules, the oldest first.
func Layouts(rules engine.Rules) ([]*features.Layout, error) {
	start, err := engine.NewGame(rules, "")
	if err != nil {
		return nil, err
	}
	board, _ := start.Snapshot(0)
	return VariantOf(start.Rules().Variant).Layouts(board), nil
}

// Layout returns the layout of a name under some rules, or their oldest if the name is empty.
func Layout(rules engine.Rules, name string) (*features.Layout, error) {
	layouts, err := Layouts(rules)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, layout := range layouts {
		names = append(names, layout.Name)
		if name == "" || name == layout.Name {
			return layout, nil
		}
	}
	return nil, fmt.Errorf("this Cubist does not know the layout %s; those of %s are %s", game.Quote(name), rules.Variant, strings.Join(names, ", "))
}

// Inputs returns the layout of a loaded file that has a network.
func (f *File) Inputs() *features.Layout { return f.layout }

// NewNetwork returns an evaluator for a loaded file that has a network.
func (f *File) NewNetwork() *nnue.Evaluator { return f.Network.NewEvaluator(f.layout) }

// NewLinear returns an evaluator for a loaded file that has weights.
func (f *File) NewLinear() terms.Linear {
	evaluator := VariantOf(f.Rules.Variant).Classical()
	_ = f.Weights.Apply(evaluator.Weights()) // It worked when the file was loaded.
	return evaluator
}

// Suits reports whether the file was fitted to games like one: of the same variant, size and rule for jumps.
func (f *File) Suits(rules engine.Rules, board game.Board) bool {
	return rules.Variant == f.Rules.Variant && board.Size() == f.Size && rules.ForcedJumps == f.Rules.ForcedJumps
}
