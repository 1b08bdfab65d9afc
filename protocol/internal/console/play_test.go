package console

import (
	"io"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/protocol/control"
	"github.com/cubist-engine/cubist/search"
)

// playAsWhite runs a session on a fake clock, in which a person types, and returns what it printed.
func playAsWhite(t *testing.T, clock *search.Clock, person func(typed io.Writer)) string {
	var out strings.Builder
	synctest.Test(t, func(t *testing.T) {
		controller, err := control.New(control.Settings{})
		if err != nil {
			t.Fatal(err)
		}
		defer controller.Close()
		g, _ := engine.NewGame(engine.Rules{}, "")
		in, typed := io.Pipe()
		go func() {
			defer typed.Close()
			person(typed)
		}()
		if err := Play(t.Context(), Streams{In: in, Out: &out}, controller, PlayConfig{Game: g, Limits: search.Limits{Depth: 1}, Clock: clock}); err != nil {
			t.Error(err)
		}
	})
	return out.String()
}
