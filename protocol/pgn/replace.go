package pgn

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/sys/plain"
)

// ErrChanged is the error of replacing a game that its file no longer holds.
var ErrChanged = errors.New("the game has been changed or removed there since it was read")

// Replace returns a file with another game in place of one that was read from it, and the record of that new game.
// Every byte outside the game stays as it is. Games may have been added to the file, or taken out, meanwhile.
func Replace(file []byte, old *Record, with *Game) (changed []byte, record *Record, err error) {
	number, from, err := find(file, old)
	if err != nil {
		return nil, nil, err
	}
	text, err := with.AppendText(nil)
	if err != nil {
		return nil, nil, err
	}
	if changed, err = plain.Splice(file, from, from+len(old.Text), strings.TrimSpace(string(text))); err != nil {
		return nil, nil, err
	}
	reader := NewReader(bytes.NewReader(changed), "the new text", with.Rules)
	for range number - 1 {
		_ = reader.Skip() // The games before it may be bad.
	}
	if record, err = reader.Next(); err != nil {
		return nil, nil, err
	}
	// What stands around a game can change how it is read: tags with no moves, just above it, would become its own.
	if again, _ := record.AppendText(nil); !bytes.HasPrefix(again, bytes.TrimRight(text, "\n*01/2- ")) {
		return nil, nil, fmt.Errorf("game %d would not read back as it was written", number)
	}
	return changed, record, nil
}

// find returns a game's number in a file now, and the offset of its decoded text. Of equal games it prefers the one with the old number.
func find(file []byte, old *Record) (number, from int, err error) {
	reader := NewReader(bytes.NewReader(file), "the file", engine.Rules{})
	for number == 0 || reader.games < old.Number {
		err := reader.Skip()
		if _, isRecoverable := errors.AsType[*GameError](err); isRecoverable {
			continue
		} else if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return 0, 0, err
		}
		if reader.rawGame.ownText() == old.Text {
			number, from = reader.games, reader.dropped+reader.rawGame.from
		}
	}
	if number == 0 {
		return 0, 0, ErrChanged
	}
	return number, from, nil
}
