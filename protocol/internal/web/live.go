package web

import (
	"context"
	"errors"
	"net/http"
	"sync"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/cubist-engine/cubist/internal/report"
)

// order is a message from the page. Each ends the work of the one before; one
// with neither job only does that.
type order struct {
	ID      int              `json:"id"`
	Analyse *analysisRequest `json:"analyse"`
	Review  *record          `json:"review"`
}

// news is a message to the page, about the order with its ID.
type news struct {
	ID       int              `json:"id"`
	Analysis *report.Analysis `json:"analysis,omitempty"`
	// Progress is the share of a review that is done.
	Progress float64     `json:"progress,omitempty"`
	Review   *gameReview `json:"review,omitempty"`
	Error    string      `json:"error,omitempty"`
	// Done marks the order's last message.
	Done bool `json:"done,omitempty"`
}

// live serves one tab. When the tab closes, its search stops.
func (s *server) live(w http.ResponseWriter, r *http.Request) {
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
	send := func(n news) {
		ctx, cancel := context.WithTimeout(r.Context(), patience)
		defer cancel()
		_ = wsjson.Write(ctx, conn, n) // a failure closes the connection, and the loop below sees that
	}

	var worker sync.WaitGroup
	halt := func() {}
	defer func() { halt() }()
	for {
		_, message, err := conn.Reader(r.Context())
		if err != nil {
			return
		}
		var o order
		err = decode(message, &o)
		if halt(); err != nil {
			send(news{ID: o.ID, Error: err.Error(), Done: true})
			continue
		}
		ctx, cancel := context.WithCancel(r.Context())
		halt = func() { cancel(); worker.Wait() }
		worker.Go(func() { s.carryOut(ctx, &o, send) })
	}
}

func (s *server) carryOut(ctx context.Context, o *order, send func(news)) {
	var err error
	last := news{ID: o.ID, Done: true}
	switch {
	case o.Analyse != nil:
		_, err = s.analyse(ctx, o.Analyse, func(a report.Analysis) { send(news{ID: o.ID, Analysis: &a}) })
	case o.Review != nil:
		last.Review, err = s.review(ctx, o.Review, func(done, total int) { send(news{ID: o.ID, Progress: float64(done) / float64(total)}) })
	}
	if err != nil && ctx.Err() == nil {
		last.Error = err.Error()
	}
	send(last)
}
