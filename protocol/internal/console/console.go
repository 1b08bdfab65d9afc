// Package console adapts a person at a terminal, or a script on a pipe, to the controller: to play a game, or to study one.
package console

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/rs/zerolog"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/internal/sys/plain"
	"github.com/cubist-engine/cubist/internal/sys/screen"
	"github.com/cubist-engine/cubist/protocol/internal/wire"
	"github.com/cubist-engine/cubist/protocol/review"
)

// Streams is where a console reads and writes. If both are the files of a terminal, lines can be edited, and the board has colours.
type Streams struct {
	In  io.Reader
	Out io.Writer
	// JSON writes each answer as one line of JSON, with no prompt.
	JSON bool
}

type console struct {
	Streams
	ctx    context.Context
	cancel func()
	// One of editor and conn is nil.
	editor *screen.Editor
	conn   *wire.Conn
	// text takes what must not act on a terminal.
	text io.Writer
	// pending is the line that is being read, if one is.
	pending *input
	// words returns what could follow some words of the pending line. The editor's goroutine calls it.
	words func(before []string) []string
}

// input is a line that has been asked for.
type input struct {
	// firstKey is closed when a person starts to type. It is nil on a pipe.
	firstKey <-chan struct{}
	// line is closed if the input has ended.
	line <-chan string
}

func openConsole(ctx context.Context, streams Streams) (_ *console, err error) {
	c := &console{Streams: streams}
	c.ctx, c.cancel = context.WithCancel(ctx)
	in, inIsFile := c.In.(*os.File)
	out, outIsFile := c.Out.(*os.File)
	if c.JSON || !inIsFile || !outIsFile || !screen.IsTerminal(in) || !screen.CanDraw(out) {
		c.ctx, c.conn = wire.Open(c.ctx, c.In, c.Out, zerolog.Nop())
		c.text = c.conn
		return c, nil
	}
	if c.editor, err = screen.NewEditor(in, out, c.cancel, c.complete); err != nil {
		c.cancel()
		return nil, err
	}
	c.text = plain.NewWriter(c.editor)
	return c, nil
}

// close gives the terminal back, and then says some last things.
func (c *console) close(last ...answer) error {
	defer c.cancel()
	var err error
	if c.editor != nil {
		err = c.editor.Close()
		c.text = plain.NewWriter(c.Out)
	} else if c.pending != nil && !c.JSON {
		fmt.Fprintln(c.text)
	}
	for _, a := range last {
		c.say(a)
	}
	if c.conn != nil {
		return c.conn.Close()
	}
	return err
}

// prompt asks for a line, unless one has been asked for and not taken.
func (c *console) prompt(words func(before []string) []string) *input {
	switch {
	case c.pending != nil:
	case c.editor != nil:
		c.pending, c.words = &input{}, words
		c.pending.firstKey, c.pending.line = c.editor.ReadLine()
	default:
		if !c.JSON {
			fmt.Fprint(c.text, "> ")
		}
		lines := make(chan string, 1)
		c.pending = &input{line: lines}
		go func() {
			defer close(lines)
			if line, isOpen := <-c.conn.Lines; isOpen {
				lines <- line.Text
			}
		}()
	}
	return c.pending
}

// command is a line of input.
type command struct {
	// word is the first word in lower case, and rest is what follows it.
	line, word, rest string
}

// take accepts the pending line. A line from a pipe is echoed, so that the output reads as a dialogue.
func (c *console) take(line string) command {
	c.pending = nil
	line = strings.TrimSpace(line)
	if !c.JSON && !screen.IsTerminal(c.In) {
		fmt.Fprintln(c.text, plain.Text(line))
	}
	word, rest, _ := strings.Cut(strings.ReplaceAll(line, "\t", " "), " ")
	return command{line, strings.ToLower(word), strings.TrimSpace(rest)}
}

func (c command) isQuit() bool { return c.word == "quit" || c.word == "exit" || c.word == "q" }

// path is the rest of the line, without any quotes around it.
func (c command) path() string { return strings.Trim(c.rest, `"'`) }

func (c *console) complete(line string) []string {
	before := strings.Fields(line)
	start := ""
	if !strings.HasSuffix(line, " ") && len(before) > 0 {
		before, start = before[:len(before)-1], before[len(before)-1]
	}
	words := slices.DeleteFunc(c.words(before), func(word string) bool { return !strings.HasPrefix(word, start) })
	slices.Sort(words)
	return words
}

// answer is something that the console says: as its text, or as its JSON.
type answer interface{ Text() string }

// say ignores a failure to write, which also ends the input.
func (c *console) say(a answer) {
	if c.JSON {
		_ = json.NewEncoder(c.text).Encode(a)
		return
	}
	fmt.Fprint(c.text, a.Text())
}

type message struct {
	Message string `json:"message"`
}

func (m message) Text() string { return m.Message + "\n" }

func (c *console) sayf(format string, args ...any) { c.say(message{fmt.Sprintf(format, args...)}) }

type refusal struct {
	Command string `json:"command"`
	Error   string `json:"error"`
}

func (r refusal) Text() string { return fmt.Sprintf("%s: %s\n", game.Quote(r.Command), r.Error) }

// legalMoves is the answer to "moves".
type legalMoves struct {
	Moves []engine.MoveText `json:"moves"`
}

func legalMovesOf(g *engine.Game) legalMoves {
	l := legalMoves{Moves: []engine.MoveText{}} // With no moves, the JSON is still a list.
	l.Moves = append(l.Moves, review.MoveTexts(g, g.LegalMoves())...)
	slices.SortFunc(l.Moves, func(a, b engine.MoveText) int { return strings.Compare(a.SAN, b.SAN) })
	return l
}

func (l legalMoves) names() (names []string) {
	for _, m := range l.Moves {
		names = append(names, m.SAN)
	}
	return names
}

func (l legalMoves) Text() string { return strings.Join(l.names(), " ") + "\n" }
