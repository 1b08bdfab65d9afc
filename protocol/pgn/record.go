package pgn

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// Record is a game as it was read.
type Record struct {
	Game
	// Final is the game at the end of its main line.
	Final *engine.Game
	// Number counts the games of the file from 1, and StartLine its lines.
	Number, StartLine int
	// Text is the game as the file has it, once that is decoded.
	Text string
	// Assumed is set if nothing named the variant, so that it was worked out from the moves.
	Assumed bool
	// Warnings lists what is odd about the game, each with its place.
	Warnings []string
}

// parse plays the game under the first rules that it is legal in, or else under
// those that need the fewest repairs. If its main line is legal under none, the
// error is the one under the rules that got furthest.
func (g *rawGame) parse(given engine.Rules, fen string, warn func(line int, text string)) (*Record, *parseError) {
	fenLine := g.line
	if t, ok := g.tag(fenTag); ok {
		fen, fenLine = strings.TrimSpace(t.value), t.line
	}
	all, assumed, failure := g.candidateRules(given, fen)
	var (
		best     *movetextParser
		record   *Record
		furthest = -1
	)
	for _, rules := range withChess960(all, fen) {
		parser := &movetextParser{text: g.text, tokens: g.tokens}
		line := Line{Plies: make([]Ply, 0, g.moves)}
		var (
			failed *parseError
			err    error
		)
		if parser.board, err = engine.NewGame(rules, fen); err != nil {
			failed = &parseError{line: fenLine, err: err}
		} else {
			parser.board.Grow(g.moves)
			failed = parser.parseMoves(&line, 0)
		}
		if failed != nil && parser.pos > furthest {
			failure, furthest = parser.addLanguageHint(failed), parser.pos
		}
		if failed == nil && (best == nil || parser.repairs() < best.repairs()) {
			best = parser
			record = &Record{Game: Game{Rules: parser.board.Rules(), FEN: fen, Line: line}, Final: parser.board, StartLine: g.line, Assumed: assumed}
			if parser.repairs() == 0 {
				break
			}
		}
	}
	if best == nil {
		return nil, failure
	}
	for _, w := range g.warnings {
		warn(w.line, w.text)
	}
	if record.Rules.Chess960 && !all[0].Chess960 {
		warn(fenLine, engine.Chess960Warning)
	}
	for _, warning := range record.Final.Warnings() {
		warn(fenLine, warning)
	}
	for _, v := range best.badVariations {
		if v.notes != nil {
			v.notes.Comments = append(v.notes.Comments, v.comment())
		}
		warn(v.cause.line, fmt.Sprintf("a variation was kept as a comment: %v", v.cause))
	}
	g.setTagsAndResult(record, best.result, warn)
	return record, nil
}

// setTagsAndResult fills in the tags and the result. What is written after the moves
// outranks the tag, and with neither, a mate on the board decides.
func (g *rawGame) setTagsAndResult(record *Record, termination token, warn func(line int, text string)) {
	record.Tags = slices.Grow(record.Tags, len(g.tags))
	for _, t := range g.tags {
		if !slices.Contains(fieldTags(), t.text) {
			record.Tags = append(record.Tags, Tag{t.text, t.value})
		}
	}
	tag, _ := g.tag(resultTag)
	tagged, _ := cutResult(strings.TrimSpace(tag.value))
	written, line := g.writtenResult(termination, warn)
	outcome := record.Final.Outcome()
	decided := outcome.Result == engine.WhiteWins || outcome.Result == engine.BlackWins
	switch {
	case written == "" && tag.value != string(engine.Unfinished) && outcome.Over() && len(record.Final.LegalMoves()) == 0:
		written = outcome.Result
	case decided && written != "" && written != engine.Unfinished && written != outcome.Result:
		warn(line, fmt.Sprintf("the result is given as %s, but %s", written, outcome))
	}
	record.Result = cmp.Or(written, engine.Unfinished)
	if termination.value == "" && !isUnknown(tag.value) && (tagged == "" || tagged == engine.Unfinished) {
		termination = tag
	}
	if termination.value != "" {
		warn(termination.line, fmt.Sprintf("PGN has no result %s, so the game's is %s", game.Quote(termination.value), record.Result))
	}
}

// writtenResult returns the result after the moves, or else the tag's, or else "", and its line.
func (g *rawGame) writtenResult(termination token, warn func(line int, text string)) (engine.Result, int) {
	tag, _ := g.tag(resultTag)
	tagged, _ := cutResult(strings.TrimSpace(tag.value))
	written, line := engine.Result(termination.text), termination.line
	if written == "" || written == engine.Unfinished {
		written, line = cmp.Or(tagged, written), tag.line
	} else if tagged != "" && tagged != engine.Unfinished && tagged != written {
		warn(line, fmt.Sprintf("the moves end with %s, but the Result tag is %s", written, tagged))
	}
	return written, line
}
