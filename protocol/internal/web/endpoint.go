package web

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"
)

// errorReply is the body of every refusal.
type errorReply struct {
	Error string `json:"error"`
}

func reply(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	// If either fails, the client has gone, and there is no one to tell.
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(ioTimeout))
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

func refuse(w http.ResponseWriter, status int, err error) { reply(w, status, errorReply{err.Error()}) }

var errTooBig = errors.New("the message is longer than the limit of 1 MiB")

// decode reads one JSON message.
func decode(in io.Reader, request any) error {
	text, err := io.ReadAll(io.LimitReader(in, maxMessage+1))
	if err != nil {
		return err
	}
	if len(text) > maxMessage {
		return errTooBig
	}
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

func endpoint[Request any](handle func(context.Context, *Request) (any, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var (
			request Request
			answer  any
		)
		// Setting a deadline fails only on a connection that has already failed.
		connection := http.NewResponseController(w)
		_ = connection.SetReadDeadline(time.Now().Add(ioTimeout))
		err := decode(r.Body, &request)
		_ = connection.SetReadDeadline(time.Time{})
		if err == nil {
			answer, err = handle(r.Context(), &request)
		}
		switch {
		case err == nil:
			reply(w, http.StatusOK, answer)
		case errors.Is(err, errTooBig):
			refuse(w, http.StatusRequestEntityTooLarge, err)
		case errors.Is(err, errBusy):
			w.Header().Set("Retry-After", "1")
			refuse(w, http.StatusServiceUnavailable, err)
		default:
			refuse(w, http.StatusBadRequest, err)
		}
	})
}
