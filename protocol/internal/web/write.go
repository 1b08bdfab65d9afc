package web

import (
	"fmt"
	"io"
	"math"
	"net/http"
	"time"
)

// maxRecordMessage is room for the records of any games that a message can hold as PGN.
// A record is longest against its text when it is all variations of one move: ten times.
const maxRecordMessage = 16 * maxMessage

// pgnEndpoint answers with PGN. It is not an [endpoint], since it takes a longer message.
func pgnEndpoint[Request any](appendPGN func(*Request, []byte) ([]byte, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(ioTimeout)) // fails only if the connection has
		message, err := io.ReadAll(io.LimitReader(r.Body, maxRecordMessage+1))
		if len(message) > maxRecordMessage {
			refuse(w, http.StatusRequestEntityTooLarge, fmt.Errorf("the message is longer than the limit of %d MiB", maxRecordMessage>>20))
			return
		}
		var request Request
		if err == nil {
			err = unmarshal(message, &request)
		}
		if err != nil {
			refuse(w, http.StatusBadRequest, fmt.Errorf("the request is not the JSON that was expected: %w", err))
			return
		}
		text, err := appendPGN(&request, nil)
		if err != nil {
			refuse(w, http.StatusBadRequest, err)
			return
		}
		reply(w, http.StatusOK, map[string]string{"pgn": string(text)})
	})
}

func (r *record) appendPGN(text []byte) ([]byte, error) {
	game, err := r.toPGN()
	if err != nil {
		return nil, err
	}
	return game.AppendText(text)
}

type collection struct {
	Games []record `json:"games"`
	// Unread is as /api/read gave it.
	Unread []unread `json:"unread"`
}

func (c *collection) appendPGN(text []byte) (_ []byte, err error) {
	rest := c.Unread
	appendUnread := func(after int) {
		for ; len(rest) > 0 && rest[0].After <= after; rest = rest[1:] {
			text = append(append(text, rest[0].Text...), "\n\n"...)
		}
	}
	for i := range c.Games {
		appendUnread(i)
		if text, err = c.Games[i].appendPGN(text); err != nil {
			return nil, fmt.Errorf("game %d: %w", i+1, err)
		}
	}
	appendUnread(math.MaxInt)
	return text, nil
}
