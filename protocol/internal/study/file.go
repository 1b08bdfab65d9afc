package study

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/sys/store"
	"github.com/cubist-engine/cubist/protocol/pgn"
	"github.com/cubist-engine/cubist/protocol/records"
)

// placeTag has the FEN of the place at which a study was saved.
const placeTag = "CurrentPosition"

// maxFileBytes is the largest file in which a game is replaced, since that is done in memory.
const maxFileBytes = 256 << 20

// Config says what is studied.
type Config struct {
	// Path is the PGN file that the position is from, or else a new file to save it in, or else empty.
	Path     string
	Position records.Position
	// Resume starts where the game was left, if it says where, and not at the position.
	Resume bool
	// KeepDraft keeps unsaved changes in a file of their own, and takes up any that are there.
	KeepDraft bool
}

// Open starts a study, which the caller must Close. It also returns what the user should be told.
func Open(config Config) (s *Study, notes []string, err error) {
	s = &Study{base: config.Position.Record, path: config.Path}
	if s.board, err = engine.NewGame(s.base.Rules, s.base.FEN); err != nil {
		return nil, nil, err
	}
	s.root = pgn.NewTree(s.base.Line)
	s.at = s.root
	if s.savedText, err = s.text(); err != nil {
		return nil, nil, err
	}
	left := s.base.Tag(placeTag)
	if config.KeepDraft {
		if s.draft, err = openDraft(s.path, s.base); err != nil {
			return nil, nil, err
		}
		if unsaved := s.draft.earlier; unsaved != nil {
			s.history, s.root, left = []state{s.state()}, pgn.NewTree(unsaved.Line), unsaved.Tag(placeTag)
			notes = append(notes, "The changes that you did not save last time are back. Type save to write them, or discard to drop them.")
		}
	}
	for _, other := range otherDrafts(s.path, s.draft) {
		notes = append(notes, fmt.Sprintf("%s holds unsaved changes to a game of this file, as PGN.", other))
	}
	if !config.Resume {
		s.goTo(s.merge(s.root, pgn.FromGame(config.Position.Game).Line, s.base.Result == engine.Unfinished))
	} else if n := s.find(s.root, left); n != nil {
		s.goTo(n)
	} else {
		s.goTo(s.root.End())
	}
	if len(s.history) == 0 {
		// Moves that the command line has added are not lost if they are not saved.
		s.savedText, err = s.text()
	}
	return s, notes, err
}

// find returns the first node with a FEN, at or after one that the board is at, or nil. The board is left there.
func (s *Study) find(n *pgn.Node, fen string) (found *pgn.Node) {
	if fen == "" {
		return nil
	}
	if s.board.FEN() == fen {
		return n
	}
	for i := 0; found == nil && i < len(n.Children); i++ {
		if (pgn.Ply{Move: n.Children[i].Move}).Play(s.board) == nil {
			found = s.find(n.Children[i], fen)
			s.board.Undo()
		}
	}
	return found
}

// Close ends the study. If it has unsaved changes, it returns the file that they are in or, if there is none, the game as PGN.
func (s *Study) Close() (draftPath, unsaved string) {
	if s.draft != nil {
		defer s.draft.unlock()
	}
	text, _ := s.text() // Every edit has been checked.
	switch {
	case text == s.savedText:
		return "", ""
	case s.draft != nil && s.keepDraft() == nil:
		return s.draft.path, ""
	}
	return "", text
}

// game returns the study as a game. Its result follows the rules if the old or the new main line ends by them.
func (s *Study) game() *pgn.Game {
	g := s.base.Game
	g.Tags, g.Line = slices.Clone(g.Tags), s.root.Line()
	final, err := g.Replay()
	if err != nil || slices.Equal(final.Moves(), s.base.Final.Moves()) {
		return &g
	}
	if len(final.LegalMoves()) == 0 || s.base.Final.Outcome().Result == s.base.Result && s.base.Result != engine.Unfinished {
		g.Result = final.Outcome().Result
	}
	if g.Tag("PlyCount") != "" {
		g.SetTag("PlyCount", fmt.Sprint(final.Plies()))
	}
	return &g
}

// gameWithPlace is game, with a tag for the current place unless that is the end of the main line.
func (s *Study) gameWithPlace() *pgn.Game {
	g := s.game()
	if s.at != s.root.End() || g.Tag(placeTag) != "" {
		g.SetTag(placeTag, s.board.FEN())
	}
	return g
}

// text writes the game, and fails if that is past the limits of what can be read.
func (s *Study) text() (string, error) {
	text, err := s.gameWithPlace().AppendText(nil)
	if err == nil {
		_, err = s.readBack(text)
	}
	if err == nil {
		text, err = s.game().AppendText(nil)
	}
	return string(text), err
}

func (s *Study) readBack(text []byte) (*pgn.Record, error) {
	record, err := pgn.NewReader(bytes.NewReader(text), "the study", s.base.Rules).Next()
	if err == nil && slices.ContainsFunc(record.Warnings, func(warning string) bool { return strings.Contains(warning, "kept as a comment") }) {
		err = errors.New(record.Warnings[0])
	}
	return record, err
}

// Movetext returns the moves and the notes as PGN has them.
func (s *Study) Movetext() string {
	text, _ := s.text() // Every edit has been checked.
	_, moves, _ := strings.Cut(text, "\n\n")
	return strings.TrimSpace(moves)
}

// Save writes the game into its file. With the name of a new file, it writes a copy of that file there, and goes on with the copy.
func (s *Study) Save(path string) (savedIn string, err error) {
	isOwnFile := path == "" || records.SameFile(path, s.path)
	if isOwnFile {
		path = s.path
	}
	if path == "" {
		return "", errors.New("name a file, as in: save study.pgn")
	}
	unlock, err := store.Lock(path)
	if err != nil {
		return "", err
	}
	defer unlock()
	content, record, err := s.inItsFile()
	write := store.WriteNew
	switch {
	case content != nil && isOwnFile:
		write = store.WriteFile
	case content != nil:
	case err != nil && isOwnFile && !errors.Is(err, fs.ErrNotExist):
		return "", fmt.Errorf("%s is not overwritten: %w; name another file, as in: save copy.pgn", path, err)
	default:
		if content, err = s.gameWithPlace().AppendText(nil); err == nil {
			record, err = s.readBack(content)
		}
		if err != nil {
			return "", err
		}
	}
	if err := write(path, func(w io.Writer) error { _, err := w.Write(content); return err }); err != nil {
		return "", err
	}
	s.base, s.path = record, path
	s.savedText, _ = s.text() // It has just been written.
	return path, s.moveDraft()
}

// inItsFile returns the file as it is now, with the study in place of its game. It returns nil if the game is from no file.
func (s *Study) inItsFile() (content []byte, record *pgn.Record, err error) {
	if s.base.Number == 0 {
		return nil, nil, nil
	}
	if info, err := os.Stat(s.path); err == nil && info.Size() > maxFileBytes {
		return nil, nil, fmt.Errorf("it is larger than the limit of %d MiB", maxFileBytes>>20)
	}
	if content, err = os.ReadFile(s.path); err != nil {
		return nil, nil, err
	}
	return pgn.Replace(content, s.base, s.gameWithPlace())
}
