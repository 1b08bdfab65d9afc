package store

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"golang.org/x/text/encoding"

	"github.com/cubist-engine/cubist/internal/sys/plain"
)

// Records describes a text file that grows one record at a time.
type Records struct {
	// Newlines end each record: one for a line, or two for a game.
	Newlines int
	// Whole, if set, returns the end of a file without a last record that has lost its own end.
	// atStart says whether that end is also the start of the file.
	Whole func(tail []byte, atStart bool) []byte
}

// Appender adds records to a locked file, for work whose finished part is worth keeping. The user
// may have edited the file since an earlier run, so it never removes a byte unless it is told to.
type Appender struct {
	path   string
	unlock func()
	// file is nil until a new file has its first record.
	file *os.File
	// size is the file's, and end where its whole records end. Between the two are any unfinished record, and zeros.
	size, end  int64
	unfinished []byte
	// encoding is the file's, which an editor may have changed.
	encoding encoding.Encoding
	// separator goes before the next record, if an editor has dropped the end of the last.
	separator string
	synced    time.Time
}

// NewAppender locks a path that must not exist yet. The first record makes the file.
func NewAppender(path string) (*Appender, error) {
	unlock, err := Lock(path)
	if err != nil {
		return nil, err
	}
	if err := CheckNew(path); err != nil {
		unlock()
		return nil, err
	}
	return &Appender{path: path, unlock: unlock, encoding: encoding.Nop}, nil
}

// ResumeAppender is NewAppender for a file that an earlier run may have begun. If the file
// exists, its whole records are returned too, for the caller to check before it writes.
func ResumeAppender(path string, records Records) (a *Appender, earlier io.Reader, err error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		a, err = NewAppender(path)
		return a, nil, err
	}
	unlock, err := Lock(path)
	if err != nil {
		return nil, nil, err
	}
	a = &Appender{path: path, unlock: unlock}
	if err = a.open(); err == nil {
		err = a.findEnd(records)
	}
	if err != nil {
		return nil, nil, errors.Join(err, a.Close())
	}
	return a, io.NewSectionReader(a.file, 0, a.end), nil
}

func (a *Appender) open() error {
	// Not O_APPEND, since Windows cannot truncate a file that is opened so.
	file, err := os.OpenFile(a.path, os.O_RDWR, 0)
	if err == nil {
		a.file, a.synced = file, time.Now()
	}
	return err
}

// maxTail is more than the text of the longest game of a match.
const maxTail = 2 << 20

// findEnd works out where and how the next record is to be written.
func (a *Appender) findEnd(records Records) (err error) {
	if a.size, err = a.file.Seek(0, io.SeekEnd); err != nil {
		return err
	}
	head := make([]byte, min(a.size, 2))
	tail := make([]byte, min(a.size, maxTail))
	start := a.size - int64(len(tail))
	if _, err := a.file.ReadAt(head, 0); err != nil {
		return err
	}
	if _, err := a.file.ReadAt(tail, start); err != nil {
		return err
	}
	a.encoding = plain.EncodingOf(head)
	if a.encoding == encoding.Nop && records.Whole != nil {
		// After a power cut, a file can be longer than what reached the disk, and end in zeros.
		written := bytes.TrimRight(tail, "\x00")
		tail = records.Whole(written, start == 0)
		a.unfinished = written[len(tail):]
	}
	a.end = start + int64(len(tail))
	// The zeros are those of UTF-16.
	if text := strings.NewReplacer("\x00", "", "\r", "").Replace(string(tail)); text != "" {
		newlines := len(text) - len(strings.TrimRight(text, "\n"))
		a.separator = strings.Repeat("\n", max(records.Newlines-newlines, 0))
	}
	return nil
}

// DropUnfinished cuts off what follows the whole records, and reports whether there was any.
// It is for a caller that can prove an unfinished record to be its own.
func (a *Appender) DropUnfinished() (dropped bool, err error) {
	if a.size == a.end {
		return false, nil
	}
	if err := a.file.Truncate(a.end); err != nil {
		return false, err
	}
	a.size, a.unfinished = a.end, nil
	return true, nil
}

// Write adds one record: all of it, or after an error none of it. If the
// file ends in an unfinished record, this one must begin with those very bytes.
func (a *Appender) Write(record []byte) (int, error) {
	var err error
	if a.file == nil {
		err = a.create(record)
	} else {
		err = a.extend(record)
	}
	if err != nil {
		return 0, err
	}
	return len(record), nil
}

func (a *Appender) create(record []byte) error {
	if err := WriteNew(a.path, func(w io.Writer) error {
		_, err := w.Write(record)
		return err
	}); err != nil {
		return err
	}
	a.size, a.end = int64(len(record)), int64(len(record))
	return a.open()
}

// syncEvery bounds the records that a power cut can take. A killed process loses none.
const syncEvery = time.Second

func (a *Appender) extend(record []byte) error {
	if !bytes.HasPrefix(record, a.unfinished) {
		return fmt.Errorf("%s ends in something unfinished, which is never overwritten; mend or remove that, and run this again", a.path)
	}
	text, err := a.encoding.NewEncoder().Bytes(append([]byte(a.separator), record...))
	if err != nil {
		return err
	}
	if err := a.checkUnchanged(); err != nil {
		return err
	}
	if _, err := a.DropUnfinished(); err != nil {
		return writeError(a.path, err)
	}
	if _, err := a.file.WriteAt(text, a.end); err != nil {
		return errors.Join(writeError(a.path, err), a.file.Truncate(a.end))
	}
	a.end += int64(len(text))
	a.size, a.separator = a.end, ""
	if time.Since(a.synced) < syncEvery {
		return nil
	}
	a.synced = time.Now()
	return writeError(a.path, a.file.Sync())
}

// checkUnchanged notices an editor that saves the file during the run. Writing
// on would overwrite records, or add them to a file that no longer has a name.
func (a *Appender) checkUnchanged() error {
	open, err := a.file.Stat()
	if err != nil {
		return err
	}
	if named, err := os.Stat(a.path); err != nil || !os.SameFile(open, named) || open.Size() != a.size {
		return fmt.Errorf("another program changed or moved %s during the run", a.path)
	}
	return nil
}

// Close makes sure that every record is on the disk, and unlocks the file.
func (a *Appender) Close() error {
	defer a.unlock()
	if a.file == nil {
		return nil
	}
	return errors.Join(a.file.Sync(), a.file.Close())
}
