package web

import (
	"cmp"
	"context"
	"io"
	"sync"

	"github.com/cubist-engine/cubist/protocol/review"
)

// liveRequest is a message from the page. Each cancels the one before, so one
// with neither Analyse nor Review is a stop.
type liveRequest struct {
	ID      int                      `json:"id"`
	Analyse *nested[analysisRequest] `json:"analyse"`
	Review  *nested[record]          `json:"review"`
}

// liveUpdate is a message to the page, about the request with its ID.
type liveUpdate struct {
	ID       int              `json:"id"`
	Analysis *review.Analysis `json:"analysis,omitempty"`
	// Progress is the share of a review that is done.
	Progress float64     `json:"progress,omitempty"`
	Review   *gameReview `json:"review,omitempty"`
	Error    string      `json:"error,omitempty"`
	// Done marks the request's last message.
	Done bool `json:"done,omitempty"`
}

// runLive answers the messages of one socket, until receive fails.
func (s *server) runLive(ctx context.Context, receive func() (io.Reader, error), send func(liveUpdate)) {
	var worker sync.WaitGroup
	stopRequest := func() {}
	defer func() { stopRequest() }()
	for {
		message, err := receive()
		if err != nil {
			return
		}
		var request liveRequest
		err = cmp.Or(decode(message, &request), request.Analyse.failure(), request.Review.failure())
		stopRequest()
		if err != nil {
			send(liveUpdate{ID: request.ID, Error: err.Error(), Done: true})
			continue
		}
		ctx, cancel := context.WithCancel(ctx)
		stopRequest = func() { cancel(); worker.Wait() }
		worker.Go(func() { s.runLiveRequest(ctx, &request, send) })
	}
}

func (s *server) runLiveRequest(ctx context.Context, request *liveRequest, send func(liveUpdate)) {
	var err error
	last := liveUpdate{ID: request.ID, Done: true}
	switch {
	case request.Analyse != nil:
		_, err = s.analyse(ctx, &request.Analyse.value, func(a review.Analysis) { send(liveUpdate{ID: request.ID, Analysis: &a}) })
	case request.Review != nil:
		last.Review, err = s.review(ctx, &request.Review.value, func(done, total int) { send(liveUpdate{ID: request.ID, Progress: float64(done) / float64(total)}) })
	}
	if err != nil && ctx.Err() == nil {
		last.Error = err.Error()
	}
	send(last)
}
