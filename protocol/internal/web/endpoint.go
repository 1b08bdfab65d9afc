package web

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// errorReply is the body of every refusal.
type errorReply struct {
	Error string `json:"error"`
}

// tooBigError is the limit, in bytes, that a message has passed.
type tooBigError int

func (limit tooBigError) Error() string {
	return fmt.Sprintf("the message is longer than the limit of %d MiB", limit>>20)
}

// notFoundError is why there is nothing to send.
type notFoundError struct{ error }

// readMessage reads one message of at most some bytes.
func readMessage(in io.Reader, limit int) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(in, int64(limit)+1))
	if len(text) > limit {
		return nil, tooBigError(limit)
	}
	return text, err
}

// decode reads one JSON message.
func decode(in io.Reader, request any) error {
	text, err := readMessage(in, maxMessage)
	if err != nil {
		return err
	}
	return parseRequest(text, request)
}

func parseRequest(text []byte, request any) error {
	if err := unmarshal(text, request); err != nil {
		return fmt.Errorf("the request is not the JSON that was expected: %w", err)
	}
	return nil
}

// unmarshal makes a misspelt field an error, so that it is not silently ignored.
func unmarshal(text []byte, value any) (err error) {
	if s, ok := value.(interface{ takeOptions([]byte) ([]byte, error) }); ok {
		if text, err = s.takeOptions(text); err != nil {
			return err
		}
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(value); err != nil {
		return err
	}
	if len(bytes.TrimSpace(text[decoder.InputOffset():])) > 0 {
		return errors.New("it has more text after its JSON")
	}
	return nil
}

// nested is a request inside a message. It keeps its error, so that the rest of the
// message is still read, and the refusal can have the message's id.
type nested[Request any] struct {
	value Request
	err   error
}

func (n *nested[Request]) UnmarshalJSON(text []byte) error {
	n.err = decode(bytes.NewReader(text), &n.value)
	return nil
}

func (n *nested[Request]) failure() error {
	if n == nil {
		return nil
	}
	return n.err
}

// endpoint answers one kind of request. It does without net/http, which would add an eighth to the static site.
type endpoint struct {
	// limit is the most bytes that a request may have.
	limit  int
	answer func(ctx context.Context, message []byte) (reply any, err error)
}

// get returns an endpoint whose request has no message.
func get(handle func() (any, error)) endpoint {
	return endpoint{maxMessage, func(context.Context, []byte) (any, error) { return handle() }}
}

// post returns an endpoint whose request is JSON.
func post[Request any](handle func(context.Context, *Request) (any, error)) endpoint {
	return endpoint{maxMessage, func(ctx context.Context, message []byte) (any, error) {
		var request Request
		if err := parseRequest(message, &request); err != nil {
			return nil, err
		}
		return handle(ctx, &request)
	}}
}

// The HTTP statuses of an endpoint's replies. The page knows them in the static site too.
const (
	statusOK, statusBadRequest, statusNotFound = 200, 400, 404
	statusTooLarge, statusFailed, statusBusy   = 413, 500, 503
)

var errPanic = errors.New("the engine failed")

// statusOf returns the status of a reply, given its error if it has one.
func statusOf(err error) int {
	switch {
	case err == nil:
		return statusOK
	case errors.As(err, new(tooBigError)):
		return statusTooLarge
	case errors.As(err, new(notFoundError)):
		return statusNotFound
	case errors.Is(err, errBusy):
		return statusBusy
	case errors.Is(err, errPanic):
		return statusFailed
	}
	return statusBadRequest
}
