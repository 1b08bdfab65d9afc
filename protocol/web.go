package protocol

import (
	"context"
	"net"

	"github.com/cubist-engine/cubist/protocol/internal/web"
)

// WebConfig is how the browser board is served.
type WebConfig = web.Config

// ServeWeb serves the browser board and its JSON API until ctx ends.
func ServeWeb(ctx context.Context, listener net.Listener, config WebConfig) error {
	return web.Serve(ctx, listener, config)
}

// CheckWebFile returns an error if the board could not open a file.
func CheckWebFile(path string) error {
	_, err := web.ReadFile(path)
	return err
}
