package pgn

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/internal/sys/plain"
)

// AppendText appends the game in the PGN export format, with the blank line
// that ends it. Whatever the tags and comments hold, it stays inside them. It
// fails if a move is not legal.
func (g *Game) AppendText(text []byte) ([]byte, error) { return g.AppendDialect(text, Dialect{}) }

// Dialect is where another program's PGN differs from the standard. Either field may be nil.
type Dialect struct {
	// Move writes a move of a game's current position, in place of SAN.
	Move func(*engine.Game, engine.Move) string
	// RuleTags changes the tags that state a game's rules and its start.
	RuleTags func(start *engine.Game, tags []Tag) []Tag
}

// AppendDialect is [Game.AppendText] for another program.
func (g *Game) AppendDialect(text []byte, dialect Dialect) ([]byte, error) {
	board, err := engine.NewGame(g.Rules, g.FEN)
	if err != nil {
		return text, err
	}
	board.Grow(len(g.Line.Plies))
	w := writer{Dialect: dialect, text: text, board: board}
	result := cmp.Or(g.Result, engine.Unfinished)
	if read, _ := cutResult(string(result)); read != result && result != engine.Unfinished {
		return text, fmt.Errorf("%s is not a result", game.Quote(string(result)))
	}
	if err := w.writeTags(g, result); err != nil {
		return text, err
	}
	w.newLine()
	if err := w.writeMoves(&g.Line); err != nil {
		return text, err
	}
	w.word(string(result))
	return append(w.text, "\n\n"...), nil
}

// lineWidth is the longest line of the export format.
const lineWidth = 79

type writer struct {
	Dialect
	text      []byte
	board     *engine.Game
	lineStart int
	// wordStart is where the last word began, which may yet move to a new line.
	wordStart int
	// noSpace joins the next word to the last.
	noSpace bool
}

// writeTags writes the roster in its order, and then the rest by name. Of
// two tags with one name it writes the first.
func (w *writer) writeTags(g *Game, result engine.Result) error {
	for _, t := range sevenTagRoster {
		if t.Name == resultTag {
			t.Value = string(result)
		} else if i := g.tagIndex(t.Name); i >= 0 {
			t.Value = g.Tags[i].Value
		}
		w.writeTag(t)
	}
	others := ruleTags(w.board, g.FEN != "")
	if w.RuleTags != nil {
		others = w.RuleTags(w.board, others)
	}
	for _, t := range g.Tags {
		if t.Name == "" || strings.IndexFunc(t.Name, func(r rune) bool { return !isNameRune(r) }) >= 0 {
			return fmt.Errorf("%s cannot be a tag's name", game.Quote(t.Name))
		}
		if name := canonicalTagName(t.Name); !inRoster(name) && !slices.Contains(fieldTags(), name) {
			others = append(others, t)
		}
	}
	slices.SortStableFunc(others, func(a, b Tag) int { return strings.Compare(a.Name, b.Name) })
	for _, t := range slices.CompactFunc(others, func(a, b Tag) bool { return a.Name == b.Name }) {
		w.writeTag(t)
	}
	return nil
}

func (w *writer) writeTag(t Tag) {
	w.text = append(append(append(w.text, '['), t.Name...), ' ', '"')
	for _, c := range []byte(plain.Text(t.Value)) {
		if c == '"' || c == '\\' {
			w.text = append(w.text, '\\')
		}
		w.text = append(w.text, c)
	}
	w.text = append(w.text, "\"]\n"...)
}

func (w *writer) newLine() {
	w.text = append(w.text, '\n')
	w.lineStart, w.wordStart = len(w.text), len(w.text)
}

// startWord writes the space before a word, and wrap turns it into a line
// break if the word then runs over.
func (w *writer) startWord() {
	if !w.noSpace && len(w.text) > w.lineStart {
		w.text = append(w.text, ' ')
		w.wordStart = len(w.text)
	}
	w.noSpace = false
}

func (w *writer) wrap() {
	if len(w.text)-w.lineStart > lineWidth && w.wordStart > w.lineStart {
		w.text[w.wordStart-1], w.lineStart = '\n', w.wordStart
	}
}

func (w *writer) word(text string) {
	w.startWord()
	w.text = append(w.text, text...)
	w.wrap()
}

func (w *writer) appendToWord(text string) {
	w.noSpace = true
	w.word(text)
}

func (w *writer) writeMoves(line *Line) error {
	w.writeComments(line.Comments)
	needsNumber, turn := true, TurnOf(w.board)
	for _, ply := range line.Plies {
		if needsNumber || turn.Side == engine.White {
			w.startWord()
			w.text = turn.appendTo(w.text)
			w.wrap()
		}
		if err := w.writeAndPlay(ply); err != nil {
			return fmt.Errorf("move %s: %w", turn, err)
		}
		needsNumber = ply.Notes != nil && len(ply.Notes.Comments)+len(ply.Notes.Variations) > 0
		if ply.Notes != nil {
			if err := w.writeNotes(ply); err != nil {
				return err
			}
		}
		turn = turn.next()
	}
	return nil
}

func (w *writer) writeAndPlay(ply Ply) (err error) {
	switch {
	case w.Move != nil:
		w.word(w.Move(w.board, ply.Move))
	case ply.Move == engine.NoMove:
		w.word(engine.PassSAN)
	default:
		w.startWord()
		w.text, err = w.board.MakeAndAppendSAN(w.text, ply.Move)
		w.wrap()
		return err
	}
	return ply.Play(w.board)
}

// writeNotes writes what follows a move that has just been played.
func (w *writer) writeNotes(ply Ply) error {
	for _, glyph := range ply.Notes.Glyphs {
		w.word("$" + strconv.Itoa(glyph))
	}
	w.writeComments(ply.Notes.Comments)
	if len(ply.Notes.Variations) == 0 {
		return nil
	}
	w.board.Undo()
	for i := range ply.Notes.Variations {
		variation := &ply.Notes.Variations[i]
		w.word("(")
		w.noSpace = true
		if err := w.writeMoves(variation); err != nil {
			return err
		}
		w.appendToWord(")")
		for range variation.Plies {
			w.board.Undo()
		}
	}
	return ply.Play(w.board)
}

func (w *writer) writeComments(comments []string) {
	for _, comment := range comments {
		comment = plain.Text(comment)
		// Only a comment that runs to the end of its line can hold a closing brace.
		if strings.Contains(comment, "}") {
			w.word(";" + comment)
			w.newLine()
			continue
		}
		w.word("{")
		first := true
		for word := range strings.FieldsSeq(comment) {
			switch {
			case first:
				w.appendToWord(word)
			case word[0] == '%' || word[0] == '[' && !strings.HasPrefix(word, "[%"):
				// At the start of a line these would be taken for an escape or a tag.
				w.appendToWord(" " + word)
			default:
				w.word(word)
			}
			first = false
		}
		w.appendToWord("}")
	}
}
