package pgn

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cubist-engine/cubist/engine"
)

// candidateRules returns the rules that the game might be under, the likeliest first.
func (g *rawGame) candidateRules(given engine.Rules, fen string) (all []engine.Rules, assumed bool, failed *parseError) {
	if t, ok := g.tag(variantTag); ok && strings.Trim(t.value, "? ") != "" {
		tagged, err := readVariant(t.value)
		if err != nil {
			return nil, false, &parseError{line: t.line, err: err}
		}
		given.Variant = cmp.Or(given.Variant, tagged.Variant)
		given.Chess960 = given.Chess960 || tagged.Chess960
	}
	for _, o := range taggedOptions() {
		if t, ok := g.tag(o.Name); ok {
			value, err := readOption(o, t.value)
			if err != nil {
				return nil, false, &parseError{line: t.line, err: err}
			}
			given = given.With(o.Name, cmp.Or(given.Option(o.Name), value))
		}
	}
	given.Variant = cmp.Or(given.Variant, engine.DeclaredVariant(fen))
	if given.Variant != "" {
		return []engine.Rules{given}, false, nil
	}
	with := func(variant string) engine.Rules {
		rules := given
		rules.Variant = variant
		return rules
	}
	if g.hasRoster() {
		all = append(all, with(orthodox))
	} else if implied, err := engine.NewGame(given, ""); err == nil && given != (engine.Rules{}) {
		all = append(all, with(implied.Rules().Variant))
	}
	for _, v := range engine.Variants() {
		if !slices.Contains(all, with(v.Name)) {
			all = append(all, with(v.Name))
		}
	}
	return all, true, nil
}

// withChess960 adds the Chess960 form of each candidate, if the FEN's castling
// rights need it: first if that is likely, and otherwise last.
func withChess960(all []engine.Rules, fen string) []engine.Rules {
	if fen == "" {
		return all
	}
	var (
		added []engine.Rules
		first bool
	)
	for _, rules := range all {
		start, err := engine.NewGame(rules, fen)
		if err != nil {
			continue
		}
		switch chess960, likely := engine.AsChess960(start, fen); {
		case chess960 == nil:
		case rules.Variant == orthodox: // far more often shuffled than any other
			added, first = slices.Insert(added, 0, chess960.Rules()), likely
		default:
			added, first = append(added, chess960.Rules()), likely
		}
	}
	if first {
		return append(added, all...)
	}
	return append(all, added...)
}

// hasRoster reports whether the game has the tags of a tournament game. Real
// files often lack one or two of the seven.
func (g *rawGame) hasRoster() bool {
	missing := 0
	for _, t := range sevenTagRoster {
		if !g.hasTag(t.Name) {
			missing++
		}
	}
	return missing <= 2
}
