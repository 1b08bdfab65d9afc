// Package web adapts the browser board, and its JSON API, to the controller.
//
// The server keeps no games. Each request says what game it is about, and the
// page keeps its own, so that restarting either loses nothing.
package web

import (
	"cmp"
	"time"

	"github.com/cubist-engine/cubist/search"
)

// Config is how a server is set up. Every field is optional.
type Config struct {
	// Engine is the options of each search.
	Engine search.Options
	// Searches is how many may run at once, by default 4; more wait their turn.
	Searches int
	// SearchTime is the longest that one may take, by default 30 seconds.
	SearchTime time.Duration
	// Hosts are the names that the server answers to, beside localhost and addresses.
	Hosts []string
	// File is a file of games that the page can ask for, and FileVariant the variant of those that name none.
	File, FileVariant string
}

type server struct {
	Config
	pool *pool
}

// maxMessage is the most that a request or a socket's message may hold.
const maxMessage = 1 << 20

func newServer(config Config) (*server, error) {
	config.Searches, config.SearchTime = cmp.Or(config.Searches, 4), cmp.Or(config.SearchTime, 30*time.Second)
	pool, err := newPool(config.Engine, config.Searches)
	return &server{Config: config, pool: pool}, err
}
