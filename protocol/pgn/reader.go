package pgn

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/internal/sys/plain"
)

// GameError is why one game could not be read. The games after it still can be.
type GameError struct {
	File       string
	Line, Game int
	// Text is as in [Record]. It is empty for a game that is too long.
	Text  string
	cause *parseError
}

// Error gives the place and the cause, as in
// "games.pgn:41: game 3, move 12... h7(Q): Black has no queen in stock".
func (e *GameError) Error() string {
	separator := ":"
	if e.cause.move != "" {
		separator = ","
	}
	return fmt.Sprintf("%s:%d: game %d%s %v", e.File, e.Line, e.Game, separator, e.cause)
}

// Reader reads the games of a file one by one, in constant memory.
type Reader struct {
	name  string
	rules engine.Rules
	in    io.Reader
	// err is what ended the input. The text read before it still counts.
	err     error
	lexer   lexer
	chunk   []byte
	rawGame rawGame
	games   int
	// dropped counts the decoded bytes before the lexer's text.
	dropped int
}

// NewReader returns a reader whose messages call the input by a name. If rules
// has a variant, every game is read as that; otherwise each is read as its tags
// say, or else under the rules that its moves are legal in.
func NewReader(in io.Reader, name string, rules engine.Rules) *Reader {
	return &Reader{name: name, rules: rules, in: plain.Decode(in), lexer: lexer{line: 1}}
}

const (
	// lookAhead is enough text to see the end of any game within the limit.
	lookAhead = plain.MaxRecord + 1<<12
	// maxSkipped is how much of an oversized game is passed over in search of the next.
	maxSkipped = 32 * plain.MaxRecord
)

// refill keeps at least lookAhead bytes ahead of the lexer, until the input ends.
func (r *Reader) refill() {
	l := &r.lexer
	if r.err != nil || len(l.rest()) >= lookAhead {
		return
	}
	var buffer strings.Builder
	buffer.WriteString(l.rest())
	if len(l.text) > 0 {
		buffer.Grow(2 * lookAhead)
	}
	if r.chunk == nil {
		r.chunk = make([]byte, 1<<15)
	}
	var n int64
	if n, r.err = io.CopyBuffer(&buffer, io.LimitReader(r.in, 2*lookAhead), r.chunk); r.err == nil && n < 2*lookAhead {
		r.err = io.EOF
	}
	r.dropped += l.pos
	*l = lexer{text: buffer.String(), line: l.line, midLine: !l.atLineStart()}
}

// MaxGameText is the most bytes that a game may have, to be read.
const MaxGameText = plain.MaxRecord

// Next returns the next game, or io.EOF after the last. After a [*GameError] it
// may be called again; any other error is final.
func (r *Reader) Next() (*Record, error) {
	if err := r.readRaw(&r.rawGame); err != nil {
		return nil, err
	}
	return r.play(&r.rawGame)
}

// play applies the rules to a game's tokens. It does not change the reader.
func (r *Reader) play(g *rawGame) (*Record, error) {
	var warnings []string
	warn := r.warnInto(&warnings, g)
	for _, title := range g.titles {
		warn(title.line, "skipped the text above it: "+game.Quote(title.text))
	}
	record, failed := g.parse(r.rules, "", warn)
	if failed != nil {
		return nil, &GameError{r.name, failed.line, g.number, g.ownText(), failed}
	}
	record.Number, record.Warnings = g.number, warnings
	record.Text = g.ownText()
	return record, nil
}

// Skip passes over the next game without playing its moves. Its errors are those of [Reader.Next].
func (r *Reader) Skip() error { return r.readRaw(&r.rawGame) }

// warnInto returns a function that adds a warning about a game, with its place.
func (r *Reader) warnInto(warnings *[]string, g *rawGame) func(line int, message string) {
	return func(line int, message string) {
		*warnings = append(*warnings, fmt.Sprintf("%s:%d: game %d: %s", r.name, line, g.number, message))
	}
}

// readRaw reads the next game's tokens.
func (r *Reader) readRaw(g *rawGame) error {
	l := &r.lexer
	for r.refill(); ; r.refill() {
		l.skipSpace()
		if r.err != nil || len(l.rest()) >= lookAhead {
			break
		}
	}
	start := *l
	g.read(l)
	if l.pos-start.pos > plain.MaxRecord {
		*l = start
		return r.skipOversized()
	}
	if !g.started || l.rest() == "" && !errors.Is(r.err, io.EOF) {
		return r.endError(g.titles)
	}
	r.games++
	g.number = r.games
	return nil
}

// endError returns the error for when no game is left, but perhaps some lines of free text.
func (r *Reader) endError(titles []token) error {
	switch {
	case !errors.Is(r.err, io.EOF):
		return fmt.Errorf("%s:%d: %w", r.name, r.lexer.line, r.err)
	case len(titles) > 0:
		return &GameError{r.name, titles[0].line, r.games + 1, "", &parseError{err: fmt.Errorf("%s is neither tags nor moves", game.Quote(titles[0].text))}}
	}
	return io.EOF
}

// skipOversized refuses a game that is past the limit, and moves on to the next
// one's tags. If none comes soon, the rest of the input is given up.
func (r *Reader) skipOversized() error {
	l := &r.lexer
	r.games++
	tooLong := &GameError{r.name, l.line, r.games, "", &parseError{err: errors.New("its text is longer than the limit of 1 MiB")}}
	for skipped := 0; skipped < maxSkipped; r.refill() {
		rest := l.rest()
		if next := strings.Index(rest, eventLine); next >= 0 || r.err != nil {
			if next < 0 {
				next = len(rest)
			}
			l.advance(next)
			return tooLong
		}
		l.advance(len(rest) - len(eventLine))
		skipped += len(rest)
	}
	l.pos = len(l.text)
	r.err = errors.New("no game starts in the next 32 MiB, so the rest is not read")
	return tooLong
}

// ReadMoves reads one game's moves, as a book prints them or as a list, from a
// FEN or, if that is empty, from the start. The rules are as for [NewReader].
func ReadMoves(moves, fen string, rules engine.Rules) (*Record, error) {
	if len(moves) > plain.MaxRecord {
		return nil, errors.New("the moves are longer than the limit of 1 MiB")
	}
	decoded, err := io.ReadAll(plain.Decode(strings.NewReader(moves)))
	if err != nil {
		return nil, err
	}
	g, ended := rawGame{text: string(decoded)}, false
	for l := (lexer{text: g.text}); ; {
		t := l.next()
		if t.kind == endOfText {
			break
		}
		if ended && t.kind == moveToken {
			return nil, fmt.Errorf("the move %s comes after the result", quoteIfNeeded(t.text))
		}
		g.add(&t)
		ended = ended || t.kind == resultToken && len(g.open) == 0
	}
	var warnings []string
	record, failed := g.parse(rules, fen, func(_ int, message string) { warnings = append(warnings, message) })
	if failed != nil {
		return nil, failed
	}
	record.Number, record.Warnings = 1, warnings
	return record, nil
}

// ReadLine reads moves as [ReadMoves] does, from a game's current position. The game is not changed.
func ReadLine(g *engine.Game, moves string) (*Record, error) {
	return ReadMoves(moves, g.FEN(), g.Rules())
}
