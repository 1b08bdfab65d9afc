package player

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/rs/zerolog"
)

// LastLines is the end of an engine's dialogue, and of its standard error. In the
// dialogue, a line sent to the engine starts with "> ", and one from it with "< ".
type LastLines struct {
	Dialogue []string `json:"dialogue"`
	Stderr   []string `json:"stderr"`
}

// String lists the lines for the end of a message, each after a line break.
func (l LastLines) String() string {
	list := func(title string, lines []string) string {
		if len(lines) == 0 {
			return ""
		}
		return "\n  " + title + ":\n    " + strings.Join(lines, "\n    ")
	}
	return list("last lines of its dialogue", l.Dialogue) + list("last lines of its stderr", l.Stderr)
}

// Cleaned returns lines from another machine as a Transcript would have kept them.
func (l LastLines) Cleaned() LastLines {
	var dialogue, stderr ring
	for _, line := range l.Dialogue {
		dialogue.add("", []byte(line))
	}
	for _, line := range l.Stderr {
		stderr.add("", []byte(line))
	}
	return LastLines{dialogue.list(), stderr.list()}
}

// A ring keeps keptLines lines, and of a long one keptBytes from each end.
const keptLines, keptBytes = 10, 80

// ring holds the latest lines. It reuses their memory, since it is written while a clock runs.
type ring struct {
	lines [keptLines][]byte
	count int
}

func (r *ring) add(prefix string, line []byte) {
	kept := append(r.lines[r.count%keptLines][:0], prefix...)
	if len(line) > 3*keptBytes {
		kept = append(append(kept, line[:keptBytes]...), " ... "...)
		line = line[len(line)-keptBytes:]
	}
	r.lines[r.count%keptLines] = append(kept, line...)
	r.count++
}

// list returns the lines, oldest first, with nothing that a terminal would obey.
func (r *ring) list() []string {
	lines := []string{}
	for i := max(r.count-keptLines, 0); i < r.count; i++ {
		lines = append(lines, strings.Map(func(c rune) rune {
			if !unicode.IsPrint(c) {
				return ' '
			}
			return c
		}, string(r.lines[i%keptLines])))
	}
	return lines
}

// Transcript keeps the last lines that an engine read and wrote, and logs every one.
// It outlives the engine, so that it can explain a crash. It is safe for concurrent use.
type Transcript struct {
	name string
	log  zerolog.Logger

	mutex            sync.Mutex
	pid              int
	dialogue, stderr ring
	// partial is the start of a line of stderr, and stderrBytes counts that since the last command.
	partial     []byte
	stderrBytes int
}

// LogStart is how each line of a log starts.
const LogStart = `{"engine":`

// NewTranscript returns an engine's transcript. The log, which may be nil, gets a line of
// JSON in each Write, and must be safe for concurrent use.
func NewTranscript(name string, log io.Writer) *Transcript {
	t := &Transcript{name: name, log: zerolog.Nop()}
	if log != nil {
		t.log = zerolog.New(log)
	}
	return t
}

// LastLines returns the last lines of the engine's latest process.
func (t *Transcript) LastLines() LastLines {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return LastLines{t.dialogue.list(), t.stderr.list()}
}

// Note logs an event, such as the start of a game.
func (t *Transcript) Note(format string, args ...any) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.write("note", fmt.Appendf(nil, format, args...))
}

// write times each entry finely enough to explain a loss on time.
func (t *Transcript) write(key string, line []byte) {
	if e := t.log.Log(); e.Enabled() {
		e.Str("engine", t.name).Int("pid", t.pid).Str("time", time.Now().Format("2006-01-02T15:04:05.000Z07:00")).Bytes(key, line).Send()
	}
}

// begin runs start, which returns a new process's ID, before that process's stderr can be taken.
func (t *Transcript) begin(start func() (pid int)) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.dialogue.count, t.stderr.count, t.stderrBytes = 0, 0, 0
	t.pid = start()
}

func (t *Transcript) sent(text []byte) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.stderrBytes = 0
	for line := range bytes.Lines(text) {
		line = bytes.TrimSpace(line)
		t.dialogue.add("> ", line)
		t.write("in", line)
	}
}

func (t *Transcript) received(line []byte) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if len(line) > 0 {
		t.dialogue.add("< ", line)
		t.write("out", line)
	}
}

// stderrWriter takes an engine's standard error.
type stderrWriter struct{ *Transcript }

func (w stderrWriter) Write(text []byte) (int, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for piece := range bytes.Lines(text) {
		w.partial = append(w.partial, piece...)
		if piece[len(piece)-1] == '\n' || len(w.partial) > maxLineBytes {
			w.endStderrLine()
		}
	}
	return len(text), nil
}

// flush takes a last line that has no line end.
func (w stderrWriter) flush() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.endStderrLine()
}

func (t *Transcript) endStderrLine() {
	line := bytes.TrimRightFunc(t.partial, unicode.IsSpace)
	t.partial = t.partial[:0]
	if len(line) == 0 {
		return
	}
	t.stderr.add("", line)
	// A flood must not fill the disk.
	t.stderrBytes += len(line) + 1
	if t.stderrBytes <= maxLineBytes {
		t.write("stderr", line)
	}
}
