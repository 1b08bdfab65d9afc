package player

import (
	"bytes"
	"strconv"
	"time"
)

// info is the fields of one info line that a match uses.
type info struct {
	depth, multiPV, nodes, milliseconds, score int
	hasScore, isMate, isBound                  bool
}

// parseInfo reads what follows the word "info". UCI allows the fields in any order
// and any white space between words. Only "string" takes the rest of the line.
func parseInfo(fields []byte) (i info) {
	var previous []byte
	for word := range bytes.FieldsSeq(fields) {
		switch string(word) {
		case "string":
			return i
		case "lowerbound", "upperbound":
			i.isBound = true
			continue
		}
		switch string(previous) {
		case "depth":
			i.depth, _ = number(word)
		case "multipv":
			i.multiPV, _ = number(word)
		case "nodes":
			i.nodes, _ = number(word)
		case "time":
			i.milliseconds, _ = number(word)
		case "cp", "mate":
			if score, ok := number(word); ok && !i.isMate {
				i.score = score
				i.hasScore = true
				i.isMate = string(previous) == "mate"
			}
		}
		previous = word
	}
	return i
}

func number(word []byte) (n int, ok bool) {
	n, err := strconv.Atoi(string(word))
	if err != nil {
		return 0, false
	}
	return n, true
}

// cutWord splits off the first word of a line that has no leading space.
func cutWord(line []byte) (word, rest []byte) {
	if end := bytes.IndexAny(line, " \t"); end >= 0 {
		return line[:end], bytes.TrimSpace(line[end:])
	}
	return line, nil
}

// replyReader collects the lines of one search.
type replyReader struct {
	Reply
	// depth is the last one given, which a later line's score may belong to.
	depth int
	// ponderMove is the reply that the engine expects.
	ponderMove string
}

// read takes a line, and reports whether it was the bestmove.
func (r *replyReader) read(line []byte) (done bool) {
	switch command, rest := cutWord(line); string(command) {
	case "bestmove":
		move, rest := cutWord(rest)
		if word, rest := cutWord(rest); string(word) == "ponder" {
			expected, _ := cutWord(rest)
			r.ponderMove = string(expected)
		}
		r.Move = string(move)
		return true
	case "info":
		r.update(parseInfo(rest))
	}
	return false
}

func (r *replyReader) update(i info) {
	if i.nodes > 0 {
		r.Nodes, r.searchTime = i.nodes, time.Duration(i.milliseconds)*time.Millisecond
	}
	if i.multiPV > 1 {
		return
	}
	if i.depth > 0 {
		r.depth = i.depth
	}
	// A bound says only that the search failed high or low, so the last exact score stands.
	if i.hasScore && !i.isBound {
		r.Score = i.score
		r.HasScore = true
		r.IsMate = i.isMate
		r.Depth = r.depth
	}
}
