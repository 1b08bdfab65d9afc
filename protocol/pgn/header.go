package pgn

import (
	"cmp"
	"errors"
	"strings"

	"github.com/cubist-engine/cubist/engine"
)

// Header is what a game's text says of it without its moves being played. Its
// strings share memory with the reader's buffer, so clone those that you keep.
type Header struct {
	// White and Black are empty if they are unknown.
	White, Black string
	Result       engine.Result
	// Variant is the game's by its tags, and otherwise chess. If Cubist does not play it, it is as written.
	Variant string
	// Warnings lists what is odd about the game, each with its place.
	Warnings []string
}

// NextHeader is [Reader.Next] for who played and who won. It is several times faster,
// and takes games of any variant, since it neither checks nor plays the moves.
func (r *Reader) NextHeader() (*Header, error) {
	if err := r.readRaw(&r.rawGame); err != nil {
		return nil, err
	}
	g, h := &r.rawGame, &Header{}
	var termination token
	for i := range g.tokens {
		if t := &g.tokens[i]; t.kind == badToken {
			return nil, &GameError{r.name, t.line, r.games, "", &parseError{err: errors.New(t.text)}}
		} else if t.kind == resultToken && len(g.open) == 0 {
			termination = *t
		}
	}
	warn := r.warnInto(&h.Warnings, g)
	for _, w := range g.warnings {
		warn(w.line, w.text)
	}
	written, _ := g.writtenResult(termination, warn)
	value := func(name string) string {
		if t, _ := g.tag(name); !isUnknown(t.value) {
			return strings.TrimSpace(t.value)
		}
		return ""
	}
	h.White = value("White")
	h.Black = value("Black")
	h.Result = cmp.Or(written, engine.Unfinished)
	h.Variant = value(variantTag)
	if h.Variant == "" {
		h.Variant = cmp.Or(engine.DeclaredVariant(value(fenTag)), orthodox)
	} else if rules, err := readVariant(h.Variant); err == nil {
		h.Variant = rules.Variant
	}
	return h, nil
}
