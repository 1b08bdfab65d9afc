package pgn

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cubist-engine/cubist/engine"
)

// Record is a game as it was read.
type Record struct {
	Game
	// Final is the game at the end of its main line.
	Final *engine.Game
	// Number counts the games of the file from 1, and StartLine its lines.
	Number, StartLine int
	// Assumed is set if nothing named the variant, so that it was worked out from the moves.
	Assumed bool
	// Warnings lists what is odd about the game, each with its place.
	Warnings []string
}

// candidates returns the rules that a draft might be under, the likeliest first.
func (d *draft) candidates(given engine.Rules, fen string) (all []engine.Rules, assumed bool, p *problem) {
	if t, ok := d.tag(variantTag); ok && strings.Trim(t.value, "? ") != "" {
		tagged, err := readVariant(t.value)
		if err != nil {
			return nil, false, &problem{line: t.line, err: err}
		}
		given.Variant, given.Chess960 = cmp.Or(given.Variant, tagged.Variant), given.Chess960 || tagged.Chess960
	}
	if t, ok := d.tag(forcedJumpsTag); ok {
		forced, err := strconv.ParseBool(strings.ToLower(t.value))
		if err != nil {
			return nil, false, &problem{line: t.line, err: fmt.Errorf("the %s tag must be true or false", forcedJumpsTag)}
		}
		given.ForcedJumps = given.ForcedJumps || forced
	}
	if given.Variant = cmp.Or(given.Variant, engine.DeclaredVariant(fen)); given.Variant != "" {
		return []engine.Rules{given}, false, nil
	}
	with := func(variant string) engine.Rules {
		rules := given
		rules.Variant = variant
		return rules
	}
	if d.hasRoster() {
		all = append(all, with(orthodox))
	} else if usual, err := engine.NewGame(given, ""); err == nil && given != (engine.Rules{}) {
		all = append(all, with(usual.Rules().Variant))
	}
	for _, v := range engine.Variants() {
		if !slices.Contains(all, with(v.Name)) {
			all = append(all, with(v.Name))
		}
	}
	if given.Chess960 = true; fen != "" {
		all = append(all, with(orthodox))
	}
	return all, true, nil
}

// hasRoster reports whether the game has the tags of a tournament game. Real
// files often lack one or two of the seven.
func (d *draft) hasRoster() bool {
	missing := 0
	for _, t := range roster {
		if _, ok := d.tag(t.Name); !ok {
			missing++
		}
	}
	return missing <= 2
}

// judge reads a draft under the first rules that it is legal in. If there are
// none, the problem is the one under the rules that got furthest.
func (d *draft) judge(given engine.Rules, fen string, warn func(line int, text string)) (*Record, *problem) {
	fenLine := d.line
	if t, ok := d.tag(fenTag); ok {
		fen, fenLine = strings.TrimSpace(t.value), t.line
	}
	all, assumed, best := d.candidates(given, fen)
	furthest := -1
	for _, rules := range all {
		record := &Record{Game: Game{FEN: fen, Line: Line{Plies: make([]Ply, 0, d.moves)}}, StartLine: d.line, Assumed: assumed}
		in := interpreter{tokens: d.tokens}
		var (
			p   *problem
			err error
		)
		if in.board, err = engine.NewGame(rules, fen); err != nil {
			p = &problem{line: fenLine, err: err}
		} else if p = in.readLine(&record.Line, 0); p == nil {
			record.Final, record.Rules = in.board, in.board.Rules()
			for _, warning := range in.board.Warnings() {
				warn(fenLine, warning)
			}
			d.finish(record, in.result, warn)
			return record, nil
		}
		if in.at > furthest {
			best, furthest = p, in.at
		}
	}
	return nil, best
}

// finish fills in the tags and the result. What is written after the moves
// outranks the tag, and with neither, a mate on the board decides.
func (d *draft) finish(record *Record, ending token, warn func(line int, text string)) {
	for _, t := range d.tags {
		if !slices.Contains(fieldTags, t.text) {
			record.Tags = append(record.Tags, Tag{t.text, t.value})
		}
	}
	tag, _ := d.tag(resultTag)
	tagged, _ := cutResult(strings.TrimSpace(tag.value))
	written, line := engine.Result(ending.text), ending.line
	if written == "" || written == engine.Unfinished {
		written, line = cmp.Or(tagged, written), tag.line
	} else if tagged != "" && tagged != written {
		warn(line, fmt.Sprintf("the moves end with %s, but the Result tag is %s", written, tagged))
	}
	outcome := record.Final.Outcome()
	decided := outcome.Result == engine.WhiteWins || outcome.Result == engine.BlackWins
	switch {
	case written == "" && tag.value != string(engine.Unfinished) && outcome.Over() && len(record.Final.LegalMoves()) == 0:
		written = outcome.Result
	case decided && written != "" && written != engine.Unfinished && written != outcome.Result:
		warn(line, fmt.Sprintf("the result is given as %s, but %s", written, outcome))
	}
	record.Result = cmp.Or(written, engine.Unfinished)
}
