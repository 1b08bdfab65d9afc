package study

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/cubist-engine/cubist/internal/sys/store"
	"github.com/cubist-engine/cubist/protocol/pgn"
)

// draft is a file that holds the game, as PGN, whenever it has unsaved changes. It is written after each edit,
// so that no way of ending loses one. Its name has a hash of the saved game, and so it is taken up only for that game.
type draft struct {
	path   string
	unlock func()
	// earlier is what the file held when it was opened, or nil.
	earlier *pgn.Record
}

const draftMark = ".unsaved-"

// draftStem is how the drafts of a file's games are named, up to the hash.
func draftStem(path string) string { return cmp.Or(path, "study.pgn") + draftMark }

// openDraft locks a game's draft: beside its file or, if that folder cannot be written, in the user's cache.
func openDraft(path string, base *pgn.Record) (*draft, error) {
	const hashDigits = 8
	name := draftStem(path) + store.DigestOf(fmt.Append(nil, base.Rules, base.FEN, base.Text))[:hashDigits]
	d, err := lockDraft(name, base)
	if err == nil {
		return d, nil
	}
	cache, cacheErr := os.UserCacheDir()
	folder := filepath.Join(cache, "cubist")
	if cacheErr != nil || os.MkdirAll(folder, 0o700) != nil {
		return nil, err
	}
	return lockDraft(filepath.Join(folder, filepath.Base(name)), base)
}

// lockDraft adds a number to the name if another study has that draft open, or if the draft cannot be read.
func lockDraft(name string, base *pgn.Record) (*draft, error) {
	for d, n := (&draft{path: name}), 2; ; d.path, n = fmt.Sprint(name, "-", n), n+1 {
		var err error
		if d.unlock, err = store.Lock(d.path); errors.Is(err, store.ErrLocked) {
			continue
		} else if err != nil {
			return nil, err
		}
		if d.earlier, err = readDraft(d.path, base); err == nil || errors.Is(err, fs.ErrNotExist) {
			return d, nil
		}
		d.unlock()
	}
}

func readDraft(path string, base *pgn.Record) (*pgn.Record, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	reader := pgn.NewReader(file, path, base.Rules)
	record, err := reader.Next()
	if err != nil {
		return nil, err
	}
	start, other := pgn.Game{Rules: base.Rules, FEN: base.FEN}, pgn.Game{Rules: record.Rules, FEN: record.FEN}
	want, _ := start.Replay() // Both have been read.
	got, _ := other.Replay()
	if got.FEN() != want.FEN() || !errors.Is(reader.Skip(), io.EOF) {
		return nil, errors.New("it holds other games")
	}
	return record, nil
}

// otherDrafts lists the drafts beside a file, but for the one that is open, which may be nil.
func otherDrafts(path string, own *draft) (paths []string) {
	folder, stem := filepath.Split(draftStem(path))
	entries, _ := os.ReadDir(cmp.Or(folder, "."))
	for _, entry := range entries {
		if other := folder + entry.Name(); path != "" && strings.HasPrefix(entry.Name(), stem) && (own == nil || other != own.path) {
			paths = append(paths, other)
		}
	}
	return paths
}

// keepDraft writes the draft, or removes it if nothing is unsaved.
func (s *Study) keepDraft() error {
	if s.draft == nil {
		return nil
	}
	if text, _ := s.text(); text == s.savedText {
		return s.draft.remove()
	}
	err := store.WriteFile(s.draft.path, func(w io.Writer) error {
		text, err := s.gameWithPlace().AppendText(nil)
		if err == nil {
			_, err = w.Write(text)
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("the change is made, but is kept nowhere until you save: %w", err)
	}
	return nil
}

func (d *draft) remove() error {
	if err := os.Remove(d.path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// moveDraft gives a study that has just been saved the draft of its new text.
func (s *Study) moveDraft() (err error) {
	if s.draft == nil {
		return nil
	}
	removed := s.draft.remove()
	s.draft.unlock()
	s.draft, err = openDraft(s.path, s.base)
	return errors.Join(removed, err)
}
