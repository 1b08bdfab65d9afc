package match

import (
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"strings"

	"github.com/cubist-engine/cubist/internal/sys/store"
)

// stateVersion is the format version of the JSON files that matches and tuning runs resume from.
// Version 2 only adds settings, which an older Cubist must not ignore.
const stateVersion = 2

// state is the content of a state file. Kind says whether it is a match's or a tuning run's.
type state[T any] struct {
	store.JSONHeader
	Settings Settings `json:"settings"`
	Games    int      `json:"games"`
	Progress T        `json:"work,omitzero"`
}

const matchKind = "cubist match"

func statePath(pgn string) string { return pgn + ".json" }

func stateFormat(kind string) store.JSON { return store.JSON{Kind: kind, Version: stateVersion} }

func (s *state[T]) save(path string) error { return stateFormat(s.Kind).Write(path, s) }

func loadState[T any](path, kind string) (*state[T], error) {
	s := &state[T]{}
	err := stateFormat(kind).Read(path, s)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("there is nothing to resume: %w", err)
	}
	if err != nil {
		return nil, err
	}
	tuned, _ := any(s.Progress).(Tuned)
	renameParameters(&s.Settings, tuned.Numbers)
	return s, nil
}

// Saved returns the settings and the number of games of the match in a PGN file.
func Saved(pgn string) (settings Settings, games int, err error) {
	s, err := loadState[struct{}](statePath(pgn), matchKind)
	if err != nil {
		return Settings{}, 0, err
	}
	return s.Settings, s.Games, nil
}

// checkSameAs returns an error that names the settings that differ from those saved in a file.
func (s *Settings) checkSameAs(saved *Settings, path string) error {
	var changed []string
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Settings]()) {
		if field.Anonymous || !field.IsExported() {
			continue
		}
		now := reflect.ValueOf(*s).FieldByIndex(field.Index)
		then := reflect.ValueOf(*saved).FieldByIndex(field.Index)
		if !reflect.DeepEqual(now.Interface(), then.Interface()) {
			changed = append(changed, strings.ToLower(field.Name))
		}
	}
	if changed != nil {
		return fmt.Errorf("these settings are not those saved in %s: %s", path, strings.Join(changed, ", "))
	}
	return nil
}
