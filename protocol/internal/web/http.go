//go:build !js

package web

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/cubist-engine/cubist/protocol/internal/web/page"
)

// httpServer is a server that is reached over HTTP.
type httpServer struct {
	*server
	sockets chan struct{} // holds a token for each open one
	// handlers counts the running requests, since closing the HTTP server does not wait for them.
	handlers sync.WaitGroup
}

const (
	maxSockets = 256
	// ioTimeout is how long a client may take to send a request or accept a message.
	ioTimeout = 20 * time.Second
)

// Serve answers requests until ctx ends.
func Serve(ctx context.Context, listener net.Listener, config Config) error {
	api, err := newServer(config)
	if err != nil {
		return err
	}
	s := &httpServer{server: api, sockets: make(chan struct{}, maxSockets)}
	defer s.pool.close()
	ctx, cancel := context.WithCancel(ctx)
	defer s.handlers.Wait()
	defer cancel()
	routes := http.NewServeMux()
	for pattern, e := range s.routes() {
		routes.Handle(pattern, e)
	}
	routes.Handle("GET /", http.FileServerFS(page.Files))
	routes.HandleFunc("GET /api/live", s.live)
	front := &http.Server{
		Handler: s.checkHostAndOrigin(routes), BaseContext: func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: ioTimeout, IdleTimeout: time.Minute, MaxHeaderBytes: 1 << 16,
	}
	context.AfterFunc(ctx, func() { front.Close() })
	if err := front.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

const contentSecurityPolicy = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// checkHostAndOrigin refuses cross-origin requests by their Origin, and DNS rebinding
// by its Host. It also sets the security headers.
func (s *httpServer) checkHostAndOrigin(next http.Handler) http.Handler {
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

func (s *httpServer) allowsHost(hostAndPort string) bool {
	host := (&url.URL{Host: hostAndPort}).Hostname()
	_, err := netip.ParseAddr(host)
	return err == nil || strings.EqualFold(host, "localhost") || slices.ContainsFunc(s.Hosts, func(name string) bool { return strings.EqualFold(name, host) })
}

// ServeHTTP implements http.Handler.
func (e endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// Setting a deadline fails only on a connection that has already failed.
	connection := http.NewResponseController(w)
	_ = connection.SetReadDeadline(time.Now().Add(ioTimeout))
	message, err := readMessage(r.Body, e.limit)
	_ = connection.SetReadDeadline(time.Time{})
	var answer any
	if err == nil {
		answer, err = e.answer(r.Context(), message)
	}
	if errors.Is(err, errBusy) {
		w.Header().Set("Retry-After", "1")
	}
	if err != nil {
		answer = errorReply{err.Error()}
	}
	reply(w, statusOf(err), answer)
}

func reply(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	// If either fails, the client has gone, and there is no one to tell.
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(ioTimeout))
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

func refuse(w http.ResponseWriter, status int, err error) { reply(w, status, errorReply{err.Error()}) }

// live serves one tab. When the tab closes, its search stops.
func (s *httpServer) live(w http.ResponseWriter, r *http.Request) {
	select {
	case s.sockets <- struct{}{}:
		defer func() { <-s.sockets }()
	default:
		refuse(w, http.StatusServiceUnavailable, errors.New("the server has as many open pages as it can take"))
		return
	}
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered
	}
	defer conn.CloseNow() //nolint:errcheck // the client may have gone already
	conn.SetReadLimit(maxMessage)
	s.runLive(r.Context(), func() (io.Reader, error) {
		_, message, err := conn.Reader(r.Context())
		return message, err
	}, func(update liveUpdate) {
		ctx, cancel := context.WithTimeout(r.Context(), ioTimeout)
		defer cancel()
		_ = wsjson.Write(ctx, conn, update) // a failure closes the connection, and the next read sees that
	})
}
