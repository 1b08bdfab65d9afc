package pgn

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// MaxNesting is how deep variations may nest.
const MaxNesting = 256

// movetextParser plays a game's moves and variations under one set of rules.
type movetextParser struct {
	text   string
	tokens []token
	pos    int // the next token
	board  *engine.Game
	result token
	// badVariations are those that could not be played, and become comments.
	badVariations []badVariation
	// illegalCastling is set if the result is a 0-0 that was first tried as a move.
	illegalCastling bool
}

type badVariation struct {
	// text is what stands between its parentheses.
	text string
	// notes gets the comment when the game ends. Building it sooner would copy the
	// text again for each bad variation around this one. It is nil if no move
	// precedes the variation, and then the comment has been added already.
	notes *Notes
	cause *parseError
}

// Braces do not nest, so a comment in the variation takes parentheses.
var bracesToParentheses = strings.NewReplacer("{", "(", "}", ")")

func (v badVariation) comment() string {
	return strings.Join(strings.Fields(bracesToParentheses.Replace(v.text)), " ")
}

// repairs counts the faults that were worked around under these rules.
func (p *movetextParser) repairs() int {
	if p.illegalCastling {
		return len(p.badVariations) + 1
	}
	return len(p.badVariations)
}

// parseError is an error at a line of the file, and perhaps at a move.
type parseError struct {
	line int
	move string
	err  error
}

func (e *parseError) Error() string {
	if e.move != "" {
		return fmt.Sprintf("move %s: %v", e.move, e.err)
	}
	return e.err.Error()
}

// parseMoves reads moves up to the end of the game or of a variation, and leaves
// the board after the last of them.
func (p *movetextParser) parseMoves(line *Line, depth int) *parseError {
	for p.pos < len(p.tokens) {
		t := &p.tokens[p.pos]
		p.pos++
		var err error
		switch t.kind {
		case moveToken:
			if failed := p.parseMove(line, t); failed != nil {
				return failed
			}
		case castlingOrResultToken:
			if p.parseMove(line, t) != nil {
				p.result = token{line: t.line, text: string(engine.Unfinished), value: t.text}
				p.illegalCastling = true
			}
		case commentToken:
			line.addComment(t.text)
		case nagToken:
			err = line.addNAG(t.text)
		case openToken:
			if failed := p.parseVariation(line, t, depth+1); failed != nil {
				return failed
			}
		case closeToken:
			if depth > 0 {
				return nil
			}
			err = errors.New("a ) closes no variation")
		case resultToken:
			if depth == 0 {
				p.result = *t
			}
		default:
			err = errors.New(t.text)
		}
		if err != nil {
			return &parseError{line: t.line, err: err}
		}
	}
	return nil
}

func (p *movetextParser) parseMove(line *Line, t *token) *parseError {
	m, err := p.board.ParseAndMake(t.text)
	if err != nil && isNullMove(t.text) {
		err = p.board.Pass()
	} else if err != nil {
		if m = p.parseDetour(t); m != engine.NoMove {
			err = p.board.Make(m)
		}
	}
	if err != nil {
		return &parseError{t.line, TurnOf(p.board).String() + " " + quoteIfNeeded(t.text), err}
	}
	line.Plies = append(line.Plies, Ply{Move: m})
	return nil
}

var detourStart = regexp.MustCompile(`^([a-h][1-8])([a-h][1-8])=([QRBN])$`)

// parseDetour reads a rotation in the three plies that XBoard needs for it, such as "a2b1=N b1a2 a2a2", or returns no move.
func (p *movetextParser) parseDetour(first *token) engine.Move {
	parts, rest := detourStart.FindStringSubmatch(first.text), p.tokens[p.pos:]
	if parts == nil || len(rest) < 2 || rest[0].text != parts[2]+parts[1] || rest[1].text != parts[1]+parts[1] {
		return engine.NoMove
	}
	rotation, err := p.board.Parse(parts[1] + "(" + parts[3] + ")")
	if err != nil {
		return engine.NoMove
	}
	p.pos += 2
	return rotation
}

// quoteIfNeeded returns a word for a message: as written, or quoted and cut if it
// is long or has unprintable characters.
func quoteIfNeeded(word string) string {
	if len(word) > 40 || strings.IndexFunc(word, func(r rune) bool { return !unicode.IsGraphic(r) }) >= 0 {
		return game.Quote(word)
	}
	return word
}

var errTooDeep = fmt.Errorf("variations nest deeper than the limit of %d", MaxNesting)

// parseVariation reads up to the ) that matches open. A variation that cannot be
// played is set aside, and the game goes on.
func (p *movetextParser) parseVariation(line *Line, open *token, depth int) *parseError {
	switch {
	case depth > MaxNesting:
		return &parseError{line: open.line, err: errTooDeep}
	case open.closedAt == 0:
		return p.unclosedError(open)
	}
	bad := badVariation{text: p.text[open.offset+1 : p.tokens[open.closedAt].offset]}
	if len(line.Plies) == 0 {
		bad.cause = &parseError{line: open.line, err: errors.New("a variation has no move before it to replace")}
		line.addComment(bad.comment())
		p.badVariations, p.pos = append(p.badVariations, bad), open.closedAt+1
		return nil
	}
	replaced := &line.Plies[len(line.Plies)-1]
	earlier := len(p.badVariations)
	p.board.Undo()
	var variation Line
	bad.cause = p.parseMoves(&variation, depth)
	if bad.cause != nil && errors.Is(bad.cause.err, errTooDeep) {
		return bad.cause
	}
	for range variation.Plies {
		p.board.Undo()
	}
	switch notes := replaced.Annotate(); {
	case bad.cause != nil:
		// Its text holds any bad variations inside it.
		bad.notes = notes
		p.badVariations, p.pos = append(p.badVariations[:earlier], bad), open.closedAt+1
	case len(variation.Plies) > 0:
		notes.Variations = append(notes.Variations, variation)
	default:
		notes.Comments = append(notes.Comments, variation.Comments...)
	}
	_ = replaced.Play(p.board) // it was legal here a moment ago
	return nil
}

// unclosedError returns why a variation has no end: most often, a comment in it has none.
func (p *movetextParser) unclosedError(open *token) *parseError {
	for _, t := range p.tokens[p.pos:] {
		if t.kind == badToken {
			return &parseError{line: t.line, err: errors.New(t.text)}
		}
	}
	return &parseError{line: open.line, err: errors.New("a variation's ( is never closed")}
}

func (l *Line) addComment(text string) {
	text = strings.TrimSpace(text)
	if strings.Contains(text, "\n") || strings.Contains(text, "  ") {
		text = strings.Join(strings.Fields(text), " ")
	}
	switch {
	case text == "":
	case len(l.Plies) == 0:
		l.Comments = append(l.Comments, text)
	default:
		notes := l.Plies[len(l.Plies)-1].Annotate()
		notes.Comments = append(notes.Comments, text)
	}
}

// maxNAG is the highest numeric annotation glyph.
const maxNAG = 255

func (l *Line) addNAG(text string) error {
	n, ok := nagSymbols[text]
	if !ok && text[0] == '$' {
		var err error
		n, err = strconv.Atoi(text[1:])
		ok = err == nil && n <= maxNAG
	} else if marks := strings.TrimRight(text, "+#"); !ok && strings.Trim(marks, "!?") == "" {
		n, ok = nagSymbols[marks[:min(len(marks), 2)]]
	}
	switch {
	case !ok:
		return fmt.Errorf("%s is not an annotation; write one such as !? or $14", quoteIfNeeded(text))
	case len(l.Plies) == 0:
		l.addComment(text) // no move precedes it
	default:
		notes := l.Plies[len(l.Plies)-1].Annotate()
		notes.Glyphs = append(notes.Glyphs, n)
	}
	return nil
}

// addLanguageHint adds the likely cause to an illegal move, if a later move shows that
// the game is in another language: the French Re2 is a king's move.
func (p *movetextParser) addLanguageHint(failed *parseError) *parseError {
	if failed.move == "" || errors.Is(failed.err, game.ErrForeignLetter) {
		return failed
	}
	for _, t := range p.tokens[p.pos:] {
		if t.kind != moveToken {
			continue
		}
		if _, err := p.board.Parse(t.text); errors.Is(err, game.ErrForeignLetter) {
			failed.err = fmt.Errorf("%w; see also %s: %w", failed.err, quoteIfNeeded(t.text), err)
			break
		}
	}
	return failed
}
