package match

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"reflect"
	"strings"

	"github.com/cubist-engine/cubist/internal/store"
)

// stateVersion is that of the JSON files that matches and tuning runs resume from.
const stateVersion = 1

// state is such a file. Kind tells the two apart.
type state[T any] struct {
	Kind     string   `json:"kind"`
	Version  int      `json:"version"`
	Settings Settings `json:"settings"`
	Games    int      `json:"games"`
	Work     T        `json:"work,omitzero"`
}

const matchKind = "cubist match"

func statePath(pgn string) string { return pgn + ".json" }

func (s *state[T]) save(path string) error {
	s.Version = stateVersion
	return store.WriteFile(path, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(s)
	})
}

func loadState[T any](path, kind string) (*state[T], error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is nothing to resume: %w", err)
	} else if err != nil {
		return nil, err
	}
	s := &state[T]{}
	switch err := json.Unmarshal(text, s); {
	case err != nil:
		return nil, fmt.Errorf("%s is damaged: %w", path, err)
	case s.Kind != kind:
		return nil, fmt.Errorf("%s is not the state of a %s", path, kind)
	case s.Version > stateVersion:
		return nil, fmt.Errorf("%s is of format version %d, and this Cubist reads up to %d", path, s.Version, stateVersion)
	}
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

// mustEqual names the settings that differ from those saved in a file.
func (s *Settings) mustEqual(saved *Settings, path string) error {
	var changed []string
	for field, value := range reflect.ValueOf(*s).Fields() {
		if !reflect.DeepEqual(value.Interface(), reflect.ValueOf(*saved).FieldByIndex(field.Index).Interface()) {
			changed = append(changed, strings.ToLower(field.Name))
		}
	}
	if changed != nil {
		return fmt.Errorf("these settings are not those saved in %s: %s", path, strings.Join(changed, ", "))
	}
	return nil
}
