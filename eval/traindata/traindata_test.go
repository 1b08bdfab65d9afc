package traindata

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func fixture(t testing.TB) *Batch {
	b, err := Load("testdata/v1.games")
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestVersion1OpensWhole(t *testing.T) {
	b := fixture(t)
	if err := b.Check(); err != nil || b.Recipe.Rules.Variant != "cubic" || b.Recipe.Nodes != 20 || len(b.Games) != GamesPerBatch || b.Positions() != 5433 {
		t.Fatalf("%v: %+v, %d games, %d positions", err, b.Recipe, len(b.Games), b.Positions())
	}
	file, err := b.Encode()
	if again, _ := Decode(file); err != nil || !reflect.DeepEqual(again, b) {
		t.Errorf("it changes when it is written again (%v)", err)
	}
}

func TestAReplayedGameIsStoredAsItWas(t *testing.T) {
	b := fixture(t)
	want, got := b.Games[0], Game{WhiteHalfPoints: b.Games[0].WhiteHalfPoints}
	played, err := want.Replay(b.Recipe.Rules)
	if err != nil {
		t.Fatal(err)
	}
	for ply, m := range played.Moves() {
		got.Append(m, int(want.Scores[ply]))
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%v, and not %v", got, want)
	}
}

func TestCheckFindsAnIllegalMove(t *testing.T) {
	b := fixture(t)
	b.Games[2].Moves[1] = b.Games[2].Moves[0]
	if err := b.Check(); err == nil || !strings.HasPrefix(err.Error(), "game 3: ply 2") {
		t.Error(err)
	}
}

func FuzzBatch(f *testing.F) {
	b := fixture(f)
	b.Games = b.Games[:2]
	var content bytes.Buffer
	if err := b.write(&content); err != nil {
		f.Fatal(err)
	}
	f.Add(content.Bytes())
	f.Fuzz(func(t *testing.T, content []byte) {
		if b := (&Batch{}); b.read(bytes.NewReader(content)) == nil && b.Check() == nil && len(b.Games) > GamesPerBatch {
			t.Fatalf("%d games", len(b.Games))
		}
	})
}

func TestAFolderWithoutGamesStandsForTheFoldersInIt(t *testing.T) {
	root := t.TempDir()
	for _, name := range []string{"0001/1.games", "0002/1.games", "0002/2.games", "0002/set-aside/1.games", ".trash/1.games", "notes.txt"} {
		path := filepath.Join(root, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, nil, 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	for folder, names := range map[string][]string{
		".":    {"0001/1.games", "0002/1.games", "0002/2.games"},
		"0002": {"0002/1.games", "0002/2.games"},
	} {
		var want []string
		for _, name := range names {
			want = append(want, filepath.Join(root, name))
		}
		if got, err := FilesToRead(filepath.Join(root, folder)); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s has %v (%v), want %v", folder, got, err, want)
		}
	}
}
