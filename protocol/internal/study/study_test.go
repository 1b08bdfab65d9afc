package study

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/protocol/pgn"
	"github.com/cubist-engine/cubist/protocol/records"
)

const (
	above = "; notes\n[Event \"first\"]\n\n1.d4   {kept as it is} *\n\n"
	below = "\n\n[Event \"bad\"]\n1. e5 *"
)

type failer interface {
	Fatal(...any)
	Fatalf(string, ...any)
}

func open(t failer, path string) (*Study, []string) {
	position, err := records.Opener{Say: func(string) {}}.Position(context.Background(), records.Source{Path: path, Game: 2})
	if err != nil {
		t.Fatal(err)
	}
	s, notes, err := Open(Config{Path: path, Position: position, Resume: true, KeepDraft: true})
	if err != nil {
		t.Fatal(err)
	}
	return s, notes
}

func fileOf(t failer, dir, game string) string {
	path := filepath.Join(dir, "games.pgn")
	if err := os.WriteFile(path, []byte(above+game+below), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// Each session ends as a killed process does, with nothing but its lock given back.
func TestNoEditIsLostBetweenSessions(t *testing.T) {
	games := []string{"[Event \"x\"]\n\n1. e4 ({why not} 1. d4 d5 (1... f5)) e5 $1 {good} 1-0", "[Event \"x\"]\n\n1. b2-a3 *", "[Event \"x\"] *"}
	rapid.Check(t, func(r *rapid.T) {
		path := fileOf(r, t.TempDir(), rapid.SampledFrom(games).Draw(r, "game"))
		s, _ := open(r, path)
		randomMove := func() []engine.Move {
			return []engine.Move{rapid.SampledFrom(s.Position().LegalMoves()).Draw(r, "move")}
		}
		edits := []func() error{
			func() error { return s.Play(pgn.Line{Plies: []pgn.Ply{{Move: randomMove()[0]}}}) },
			func() error { return s.Keep(randomMove(), "kept") },
			func() error {
				return s.Comment(rapid.SampledFrom([]string{"é", "a } b", "[x] ; y"}).Draw(r, "comment"))
			},
			func() error { _, err := s.Delete(); return err },
			func() error { return s.Back(1) }, func() error { return s.Next(1) },
			func() error { return s.Promote() }, func() error { return s.Undo() }, func() error { return s.Uncomment() },
		}
		for range 12 {
			_ = rapid.SampledFrom(edits).Draw(r, "edit")() // Some cannot be made everywhere.
			if !rapid.Bool().Draw(r, "leave") {
				continue
			}
			want, place, isSaved := s.Movetext(), s.Position().FEN(), rapid.Bool().Draw(r, "save")
			if isSaved {
				if _, err := s.Save(""); err != nil {
					r.Fatal(err)
				}
			}
			s.draft.unlock()
			s, _ = open(r, path)
			file, _ := os.ReadFile(path)
			if s.Movetext() != want || isSaved && s.Position().FEN() != place || !strings.HasPrefix(string(file), above) || !strings.HasSuffix(string(file), below) {
				r.Fatalf("want %s at %s\ngot %s at %s, in\n%s", want, place, s.Movetext(), s.Position().FEN(), file)
			}
		}
		s.Close()
	})
}

func TestAGameThatWasEditedElsewhereIsNotOverwritten(t *testing.T) {
	dir := t.TempDir()
	path := fileOf(t, dir, "[Event \"x\"]\n\n1. e4 *")
	s, _ := open(t, path)
	if err := s.Comment("mine"); err != nil {
		t.Fatal(err)
	}
	fileOf(t, dir, "[Event \"x\"]\n\n1. e4 {theirs} *")
	_, err := s.Save("")
	draft, _ := s.Close()
	file, _ := os.ReadFile(path)
	kept, _ := os.ReadFile(draft)
	if err == nil || !strings.Contains(string(file), "{theirs}") || !strings.Contains(string(kept), "{mine}") {
		t.Errorf("%v, with the file %q and the draft %q", err, file, kept)
	}
	s, notes := open(t, path)
	defer s.Close()
	if len(notes) != 1 || !strings.HasPrefix(notes[0], draft) || strings.Contains(s.Movetext(), "mine") {
		t.Errorf("%q, in %s", notes, s.Movetext())
	}
}

func TestTwoStudiesOfOneGameHaveADraftEach(t *testing.T) {
	path := fileOf(t, t.TempDir(), "[Event \"x\"]\n\n1. e4 *")
	drafts := map[string]bool{}
	for _, comment := range []string{"one", "two"} {
		s, _ := open(t, path)
		defer s.Close()
		if err := s.Comment(comment); err != nil {
			t.Fatal(err)
		}
		drafts[s.draft.path] = true
	}
	if len(drafts) != 2 {
		t.Error(drafts)
	}
}
