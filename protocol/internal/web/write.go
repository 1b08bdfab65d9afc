package web

import (
	"context"
	"fmt"
	"math"
)

// maxRecordMessage is room for the records of any games that a message can hold as PGN.
// A record is longest against its text when it is all variations of one move: ten times.
const maxRecordMessage = 16 * maxMessage

// postForPGN returns an endpoint that takes records, and answers with PGN.
func postForPGN[Request any](appendPGN func(*Request, []byte) ([]byte, error)) endpoint {
	e := post(func(_ context.Context, request *Request) (any, error) {
		text, err := appendPGN(request, nil)
		return map[string]string{"pgn": string(text)}, err
	})
	e.limit = maxRecordMessage
	return e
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
