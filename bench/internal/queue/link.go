// Package queue distributes numbered batches of work to other machines over NATS JetStream, and
// collects their results. It knows nothing of what the work is.
package queue

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/cubist-engine/cubist/internal/sys/plain"
)

// Link says which server to connect to, or where to embed one. It holds secrets, so it is never logged or saved.
type Link struct {
	// URL is a running server's. It may hold a user and a password.
	URL string
	// Listen, in place of URL, is the host and port of a server to embed.
	Listen string
	// Token is a shared secret. Creds is a NATS credentials file, for a running server.
	Token, Creds string
	// Cert and Key are the PEM files of this end's certificate, and CA that of the authority that verifies
	// the other end's. Any of them turns TLS on.
	Cert, Key, CA string
	// Lease is how long a silent worker keeps its batch, by default 30 seconds. A worker ignores it.
	Lease time.Duration
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}

// host checks the URL, and returns it without its secrets.
func (l *Link) host() (string, error) {
	text := l.URL
	if !strings.Contains(text, "://") {
		text = "nats://" + text
	}
	// The parser's error would quote the password. A slash or a comma in a password would make part of it
	// the host, or a second URL, and so put it in messages too.
	u, err := url.Parse(text)
	if err != nil || u.Hostname() == "" || strings.Contains(u.Path+u.RawQuery+u.Fragment, "@") || strings.Contains(text, ",") {
		return "", errors.New("the server's URL is not of the form nats://HOST:PORT; signs in a password must be percent-encoded")
	}
	if !isLoopback(u.Hostname()) && u.User == nil && l.Token+l.Creds+l.Cert == "" {
		return "", fmt.Errorf("%s is not this machine, so it needs credentials: a token, a password, a credentials file or a certificate", u.Host)
	}
	return u.Host, nil
}

func (l *Link) check() error {
	switch {
	case (l.URL == "") == (l.Listen == ""):
		return errors.New("name either a server to join or an address to listen on")
	case (l.Cert == "") != (l.Key == ""):
		return errors.New("a certificate and its key go together")
	case l.Lease != 0 && l.Lease < minLease:
		return fmt.Errorf("a lease is at least %v", minLease)
	}
	return nil
}

const (
	defaultLease, minLease = 30 * time.Second, time.Second
	// retryInterval is the wait between attempts to reach the server.
	retryInterval = 250 * time.Millisecond
	// requestTimeout bounds a request that carries no file.
	requestTimeout = 5 * time.Second
)

// dial connects to a running server, and reconnects for as long as the server accepts its credentials.
// Once it does not, dial calls onClosed.
func (l *Link) dial(log func(string), onClosed func(error)) (*nats.Conn, error) {
	host, err := l.host()
	if err != nil {
		return nil, err
	}
	lastErr := "" // the client makes its callbacks from one goroutine
	options := []nats.Option{
		nats.Name("cubist"), nats.MaxReconnects(-1), nats.ReconnectWait(retryInterval), nats.NoCallbacksAfterClientClose(),
		// A machine that loses power sends no TCP reset, so only a ping detects it.
		nats.PingInterval(2 * requestTimeout),
		// A request that the account may not make gets no reply, so this is the only place that has the cause.
		nats.ErrorHandler(func(c *nats.Conn, _ *nats.Subscription, err error) {
			if c.IsConnected() && err.Error() != lastErr {
				lastErr = err.Error()
				log(plain.OneLine("the server at " + host + ": " + err.Error()))
			}
		}),
		nats.DisconnectErrHandler(func(*nats.Conn, error) { log("the server at " + host + " is gone; waiting for it") }),
		nats.ReconnectHandler(func(*nats.Conn) { log("the server at " + host + " is back") }),
		nats.ClosedHandler(func(c *nats.Conn) {
			onClosed(fmt.Errorf("the server at %s: %w", host, cmp.Or(c.LastError(), nats.ErrConnectionClosed)))
		}),
	}
	if l.Token != "" {
		options = append(options, nats.Token(l.Token))
	}
	if l.Creds != "" {
		options = append(options, nats.UserCredentials(l.Creds))
	}
	if l.CA != "" {
		options = append(options, nats.RootCAs(l.CA))
	}
	if l.Cert != "" {
		options = append(options, nats.ClientCert(l.Cert, l.Key))
	}
	conn, err := nats.Connect(l.URL, options...)
	if err != nil {
		return nil, fmt.Errorf("the server at %s: %w", host, err)
	}
	return conn, nil
}

// isUnavailable reports whether a failure to connect is worth another try: the server is
// not there, is full, or went away or stalled during the handshake. A refusal of
// credentials or of a certificate is not.
func isUnavailable(err error) bool {
	if op, ok := errors.AsType[*net.OpError](err); ok {
		return op.Op == "dial" || op.Op == "read" || op.Op == "write" // a TLS alert is a "remote error"
	}
	return slices.ContainsFunc(transientErrors, func(target error) bool { return errors.Is(err, target) })
}

// transientErrors has some that the client matches by their text alone.
var transientErrors = []error{
	nats.ErrNoServers, io.EOF, io.ErrUnexpectedEOF,
	errors.New("nats: " + nats.MAX_CONNECTIONS_ERR), errors.New("nats: " + nats.MAX_ACCOUNT_CONNECTIONS_ERR),
	errors.New("nats: authentication timeout"),
}

// sleep waits for d, and returns false if ctx ends first.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return ctx.Err() == nil
}
