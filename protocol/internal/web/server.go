// Package web adapts the browser board, and its JSON API, to the controller.
//
// The server keeps no games. Each request says what game it is about, and the
// page keeps its own, so that restarting either loses nothing.
package web

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/cubist-engine/cubist/protocol/internal/web/page"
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
	pool    *pool
	sockets chan struct{} // holds a token for each open one
	// handlers counts the running requests, since closing the HTTP server does not wait for them.
	handlers sync.WaitGroup
}

const (
	// maxMessage is the most that a request or a socket's message may hold.
	maxMessage = 1 << 20
	maxSockets = 256
	// ioTimeout is how long a client may take to send a request or accept a message.
	ioTimeout = 20 * time.Second
)

func newServer(config Config) (*server, error) {
	config.Searches, config.SearchTime = cmp.Or(config.Searches, 4), cmp.Or(config.SearchTime, 30*time.Second)
	pool, err := newPool(config.Engine, config.Searches)
	return &server{Config: config, pool: pool, sockets: make(chan struct{}, maxSockets)}, err
}

// Serve answers requests until ctx ends.
func Serve(ctx context.Context, listener net.Listener, config Config) error {
	s, err := newServer(config)
	if err != nil {
		return err
	}
	defer s.pool.close()
	ctx, cancel := context.WithCancel(ctx)
	defer s.handlers.Wait()
	defer cancel()
	routes := s.routes()
	routes.Handle("GET /", http.FileServerFS(page.Files))
	routes.HandleFunc("GET /api/live", s.live)
	httpServer := &http.Server{
		Handler: s.checkHostAndOrigin(routes), BaseContext: func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: ioTimeout, IdleTimeout: time.Minute, MaxHeaderBytes: 1 << 16,
	}
	context.AfterFunc(ctx, func() { httpServer.Close() })
	if err := httpServer.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

const contentSecurityPolicy = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// checkHostAndOrigin refuses cross-origin requests by their Origin, and DNS rebinding
// by its Host. It also sets the security headers.
func (s *server) checkHostAndOrigin(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.handlers.Add(1)
		defer s.handlers.Done()
		w.Header().Set("Content-Security-Policy", contentSecurityPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "same-origin")
		w.Header().Set("Cache-Control", "no-cache")
		origin, err := url.Parse(r.Header.Get("Origin"))
		switch {
		case !s.allowsHost(r.Host):
			refuse(w, http.StatusForbidden, errors.New("this server does not answer to that host name; cubist serve --host adds one"))
		case r.Header.Get("Origin") != "" && (err != nil || !strings.EqualFold(origin.Host, r.Host)):
			refuse(w, http.StatusForbidden, errors.New("pages from other sites may not use this server"))
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func (s *server) allowsHost(hostAndPort string) bool {
	host := (&url.URL{Host: hostAndPort}).Hostname()
	_, err := netip.ParseAddr(host)
	return err == nil || strings.EqualFold(host, "localhost") || slices.ContainsFunc(s.Hosts, func(name string) bool { return strings.EqualFold(name, host) })
}
