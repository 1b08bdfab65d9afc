package screen

import (
	"bytes"
	"errors"
	"io"
	"os"
	"strings"
	"sync"

	"golang.org/x/term"
)

// Editor reads lines from a person, with editing, history and completion. What is written to it appears above the line being typed.
type Editor struct {
	terminal *term.Terminal
	out      *os.File
	restore  func() error
	keys     chan []byte
	unread   []byte

	// mutex keeps a key from being echoed while the live block is redrawn.
	mutex sync.Mutex
	live  *Live
	// typed is closed at the first key of the line that is being read, and is nil from then on.
	typed chan struct{}
}

const (
	prompt = "> "
	ctrlC  = 3
)

// NewEditor takes over a terminal until Close. Ctrl-C calls interrupt at once, even while no line is being read.
// Tab asks for the words that could replace the last one of a line.
func NewEditor(in, out *os.File, interrupt func(), complete func(line string) []string) (*Editor, error) {
	const typeAhead = 256
	state, err := term.MakeRaw(int(in.Fd()))
	if err != nil {
		return nil, err
	}
	e := &Editor{out: out, keys: make(chan []byte, typeAhead), restore: func() error { return term.Restore(int(in.Fd()), state) }}
	e.terminal = term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{readerFunc(e.readKeys), out}, prompt)
	e.terminal.AutoCompleteCallback = func(line string, cursor int, key rune) (string, int, bool) {
		if key != '\t' {
			return "", 0, false
		}
		head := e.completed(line[:cursor], complete(line[:cursor]))
		return head + line[cursor:], len(head), true
	}
	go e.listen(in, interrupt)
	return e, nil
}

// Close gives the terminal back, with the cursor on a line of its own.
func (e *Editor) Close() error {
	_, err := io.WriteString(e.out, "\r\n")
	return errors.Join(err, e.restore())
}

func (e *Editor) listen(in io.Reader, interrupt func()) {
	defer close(e.keys)
	for {
		keys := make([]byte, 256)
		n, err := in.Read(keys)
		if err != nil {
			return
		}
		if bytes.IndexByte(keys[:n], ctrlC) >= 0 {
			interrupt()
		}
		e.keys <- keys[:n]
	}
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

// readKeys passes on at most one line at a time, so that the lines of a paste each have a first key.
func (e *Editor) readKeys(p []byte) (int, error) {
	if len(e.unread) == 0 {
		var isOpen bool
		if e.unread, isOpen = <-e.keys; !isOpen {
			return 0, io.EOF
		}
	}
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if e.typed != nil {
		close(e.typed)
		e.typed = nil
	}
	end := len(e.unread)
	if i := bytes.IndexAny(e.unread, "\r\n"); i >= 0 {
		end = i + 1
	}
	n := copy(p, e.unread[:end])
	e.unread = e.unread[n:]
	return n, nil
}

// ReadLine shows the prompt, and returns at once. The first channel is closed at the first key. The second gives the line,
// or is closed if the input has ended. ReadLine must not be called again before that.
func (e *Editor) ReadLine() (firstKey <-chan struct{}, line <-chan string) {
	typed, lines := make(chan struct{}), make(chan string, 1)
	e.typed, e.live = typed, &Live{terminal: e.out, out: e.terminal}
	_ = e.terminal.SetSize(sizeOf(e.out)) // It fails only as the read then does.
	go func() {
		defer close(lines)
		if text, err := e.terminal.ReadLine(); err == nil {
			lines <- text
		}
	}()
	return typed, lines
}

// Show draws a [Live] block above the prompt, and reports whether it did. It does not once a key has been pressed.
func (e *Editor) Show(text string) bool {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if e.typed != nil {
		e.live.Show(text)
	}
	return e.typed != nil
}

// Write prints whole lines. It does not filter them, so that they can have colours.
func (e *Editor) Write(text []byte) (int, error) { return e.terminal.Write(text) }

// completed returns a line with its last word grown by all that the candidates share. If that is nothing, it lists them.
func (e *Editor) completed(line string, candidates []string) string {
	if len(candidates) == 0 {
		return line
	}
	start, shared := strings.LastIndex(line, " ")+1, candidates[0]
	for _, candidate := range candidates {
		for !strings.HasPrefix(candidate, shared) {
			shared = shared[:len(shared)-1]
		}
	}
	switch {
	case len(candidates) == 1:
		return line[:start] + shared + " "
	case len(shared) > len(line[start:]):
		return line[:start] + shared
	}
	_, _ = io.WriteString(e, strings.Join(candidates, " ")+"\n") // The next read fails too.
	return line
}
