package eval

import (
	"embed"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/eval/internal/evalfile"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// File is a network, or classical weights, as package train writes them.
type File struct {
	path    string
	content *evalfile.File
}

// Open reads a file. One that is damaged or foreign is refused by name.
func Open(path string) (*File, error) {
	content, err := evalfile.Load(path)
	if err != nil {
		return nil, err
	}
	return &File{path, content}, nil
}

// BuiltInNetwork returns the network that Cubist has for a game's rules, or nil if it has none. Its path is empty.
func BuiltInNetwork(g *engine.Game) *File {
	board, _ := g.Snapshot(0)
	if content := builtIn(Network, g.Rules(), board); content != nil {
		return &File{content: content}
	}
	return nil
}

// Save writes a copy of the file. It replaces only another evaluation.
func (f *File) Save(path string) error { return f.content.Save(path) }

// Width returns the neurons that a network has for each side, or 0 for classical weights.
func (f *File) Width() int {
	if f.content.Network == nil {
		return 0
	}
	return f.content.Network.Width
}

// IsNormalised reports whether a network shows the lead that wins half its games as +1.00.
func (f *File) IsNormalised() bool { return f.content.Curve.Normalised }

// Path returns where the file was read from.
func (f *File) Path() string { return f.path }

// Kind returns [Network] or [Classical].
func (f *File) Kind() Kind {
	if f.content.Network != nil {
		return Network
	}
	return Classical
}

func (f *File) check(kind Kind, rules engine.Rules, board game.Board) error {
	switch {
	case f.Kind() != kind:
		return fmt.Errorf("%s is for the evaluation %s, not %s", f.path, f.Kind(), kind)
	case !f.content.Suits(rules, board):
		return fmt.Errorf("%s is for %s, not %s", f.path, describe(f.content.Rules, f.content.Size), describe(rules, board.Size()))
	}
	return nil
}

func describe(rules engine.Rules, size game.Size) string {
	text := fmt.Sprintf("%s on %dx%d", rules.Variant, size.Files, size.Ranks)
	if rules.ForcedJumps {
		text += " with forced jumps"
	}
	return text
}

// embedded holds files named VARIANT.KIND, or VARIANT-RULES.KIND. docs/internals/networks.md says how each was made.
//
//go:embed builtin
var embedded embed.FS

// unpacked reads each embedded file when it is first wanted. It is written once.
var unpacked = func() map[string]func() *evalfile.File {
	all := map[string]func() *evalfile.File{}
	entries, _ := embedded.ReadDir("builtin") // the compiler has seen the folder
	for _, entry := range entries {
		all[entry.Name()] = sync.OnceValue(func() *evalfile.File {
			data, _ := embedded.ReadFile("builtin/" + entry.Name())
			file, err := evalfile.Decode(data)
			if err != nil {
				panic(fmt.Sprintf("eval: the built-in %s: %v", entry.Name(), err))
			}
			return file
		})
	}
	return all
}()

// builtIn returns the file of a kind that suits a game, or nil.
func builtIn(kind Kind, rules engine.Rules, board game.Board) *evalfile.File {
	// Backward, the file for the usual rules comes first, so the usual game unpacks no other.
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(unpacked))) {
		stem, isKind := strings.CutSuffix(name, "."+string(kind))
		if variant, _, _ := strings.Cut(stem, "-"); isKind && variant == rules.Variant && unpacked[name]().Suits(rules, board) {
			return unpacked[name]()
		}
	}
	return nil
}
