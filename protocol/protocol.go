// Package protocol is how GUIs and tournament managers talk to Cubist.
package protocol

import (
	"context"
	"io"
	"strings"
	"time"

	"github.com/rs/zerolog"

	"github.com/cubist-engine/cubist/protocol/control"
	"github.com/cubist-engine/cubist/protocol/internal/uci"
	"github.com/cubist-engine/cubist/protocol/internal/wire"
	"github.com/cubist-engine/cubist/protocol/internal/xboard"
	"github.com/cubist-engine/cubist/protocol/pgn"
)

// Config is what a protocol loop needs beyond its input and output. Every field is optional.
type Config struct {
	// Version follows the engine's name in id name and myname.
	Version string
	// Options are set, by their UCI names, before the first command, and are
	// listed as the defaults.
	Options map[string]string
	// ListTuning lists the search parameters as Tune.NAME options too, for a host
	// that sets only listed options. They are accepted either way.
	ListTuning bool
	// Log receives every line read and written, one JSON object a line.
	Log io.Writer
	// Bench runs the bench command for a variant.
	Bench func(ctx context.Context, variant string, out io.Writer) error
	// Openings runs the genfens command.
	Openings func(ctx context.Context, want Openings, found func(fen string)) error
}

// Openings is what a genfens command asks for.
type Openings = uci.Openings

// Serve answers commands until quit, the end of the input, or the end of ctx.
// If the first line is "xboard" it speaks that protocol, and otherwise UCI.
// A bad command is answered and is not an error: only failing to start, read or
// write is.
func Serve(ctx context.Context, in io.Reader, out io.Writer, config Config) error {
	controller, err := control.New(control.Defaults())
	if err != nil {
		return err
	}
	defer controller.Close()
	for name, value := range config.Options {
		if err := controller.SetDefault(name, value); err != nil {
			return err
		}
	}
	options := controller.Options()
	if config.ListTuning {
		parameters, err := controller.TuningOptions()
		if err != nil {
			return err
		}
		options = append(options, parameters...)
	}
	log := zerolog.Nop()
	if config.Log != nil {
		log = zerolog.New(zerolog.SyncWriter(config.Log)).Hook(stampMilliseconds{})
	}
	ctx, conn := wire.Open(ctx, in, out, log)
	select {
	case first, ok := <-conn.Lines:
		if ok && strings.EqualFold(first.Text, "xboard") {
			xboard.Run(ctx, conn, controller, config.name(), options)
		} else if ok {
			uci.Run(ctx, conn, controller, first, uci.Config{Name: config.name(), Options: options, Bench: config.Bench, Openings: config.Openings})
		}
	case <-ctx.Done():
	}
	return conn.Close()
}

func (c *Config) name() string { return strings.TrimSpace("Cubist " + c.Version) }

// stampMilliseconds times each entry finely enough to explain a loss on time.
// Zerolog's own timestamp will not do, since its format is a global variable.
type stampMilliseconds struct{}

func (stampMilliseconds) Run(e *zerolog.Event, _ zerolog.Level, _ string) {
	e.Str("time", time.Now().Format("2006-01-02T15:04:05.000Z07:00"))
}

// AppendXBoardPGN appends a game in the form that XBoard can load.
func AppendXBoardPGN(text []byte, g *pgn.Game) ([]byte, error) { return xboard.AppendPGN(text, g) }
