package protocol

import (
	"context"
	"io"

	"github.com/rs/zerolog"

	"github.com/cubist-engine/cubist/protocol/control"
	"github.com/cubist-engine/cubist/protocol/internal/console"
	"github.com/cubist-engine/cubist/protocol/internal/wire"
)

// PlayConfig describes a game between a person and Cubist.
type PlayConfig = console.Config

// Play plays a game in plain text, until the person quits, the input ends or ctx does.
func Play(ctx context.Context, in io.Reader, out io.Writer, config PlayConfig) error {
	controller, err := control.New(control.Settings{Search: config.Options, OwnBook: config.OwnBook})
	if err != nil {
		return err
	}
	defer controller.Close()
	ctx, conn := wire.Open(ctx, in, out, zerolog.Nop())
	console.Run(ctx, conn, controller, config)
	return conn.Close()
}
