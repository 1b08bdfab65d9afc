package epd

import (
	"regexp"
	"slices"
	"strings"
)

// word is an opcode, an operand or a field of the FEN. A string is one word,
// without its quotes.
type word struct {
	text   string
	quoted bool
}

// operation is an opcode, in lower case, and its operands.
type operation struct {
	opcode   string
	operands []word
}

func (o *operation) joinedOperands() string {
	texts := make([]string, len(o.operands))
	for i, w := range o.operands {
		texts[i] = w.text
	}
	return strings.Join(texts, " ")
}

var (
	curlyQuotes = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`)
	unescape    = strings.NewReplacer(`\"`, `"`, `\\`, `\`)
	// escapedString is a string with \" in it, as some programs write one.
	escapedString = regexp.MustCompile(`^"(?:[^"\\;]|\\[^;])*"(?:[ ;]|$)`)
	// gluedOpcode has no space before its operand: bm=e4, bm#2, id"a".
	gluedOpcode = regexp.MustCompile(`^(?i)(?:bm|am|dm|id)[:=#"]`)
)

// splitWords cuts a line at its semicolons, and each part into words. A string
// that is never closed ends at the next semicolon, and sets unclosed.
func splitWords(line string) (parts [][]word, unclosed bool) {
	parts = [][]word{nil}
	for line = curlyQuotes.Replace(line); line != ""; line = strings.TrimLeft(line, " ") {
		var w word
		switch {
		case line[0] == ';':
			parts, line = append(parts, nil), line[1:]
			continue
		case line[0] == '"':
			var closed bool
			w.quoted = true
			w.text, line, closed = cutString(line)
			unclosed = unclosed || !closed
		case len(line) > 2 && strings.IndexByte(`:=#"`, line[2]) >= 0 && gluedOpcode.MatchString(line[:3]):
			w.text, line = line[:2], strings.TrimLeft(line[2:], ":=")
		default:
			w.text, line = cutBefore(line, " ;")
		}
		parts[len(parts)-1] = append(parts[len(parts)-1], w)
	}
	return parts, unclosed
}

func cutString(line string) (value, rest string, closed bool) {
	value, rest, closed = strings.Cut(line[1:], `"`)
	if !closed {
		value, rest = cutBefore(value, ";")
		return strings.TrimSpace(value), rest, false
	}
	if strings.HasSuffix(value, `\`) {
		if match := strings.TrimRight(escapedString.FindString(line), " ;"); match != "" {
			return unescape.Replace(match[1 : len(match)-1]), line[len(match):], true
		}
	}
	return value, rest, true
}

func cutBefore(text, separators string) (before, rest string) {
	if i := strings.IndexAny(text, separators); i >= 0 {
		return text[:i], text[i:]
	}
	return text, ""
}

// appendOperations reads the words between two semicolons. They are one
// operation by the standard, but suites often leave semicolons out.
func appendOperations(all []operation, words []word) []operation {
	for i, w := range words {
		var next word
		if i+1 < len(words) {
			next = words[i+1]
		}
		if i == 0 || all[len(all)-1].endsBefore(w, next) {
			all = append(all, operation{opcode: strings.ToLower(w.text)})
		} else {
			all[len(all)-1].operands = append(all[len(all)-1].operands, w)
		}
	}
	return all
}

var (
	// valueOpcodes are those of the standard, and of common use, whose operands
	// are moves or numbers.
	valueOpcodes  = strings.Fields("acd acn acs am bm ce dm fmvn hmvc pm pv rc sm sv")
	commentOpcode = regexp.MustCompile(`^[cv][0-9]$`)
	// solution is how an operand of bm or am starts.
	solution = regexp.MustCompile(`^(?:[^ ]{0,3}[a-h][1-8]|[O0]-[O0]|#-?[0-9])`)
)

func isOpcode(w word) bool {
	opcode := strings.ToLower(w.text)
	return !w.quoted && (opcode == "id" || opcode == "c0" || opcode == "eco" || slices.Contains(valueOpcodes, opcode))
}

// endsBefore reports whether w is the opcode of another operation.
func (o *operation) endsBefore(w, next word) bool {
	n := len(o.operands)
	switch {
	case w.quoted:
		return false
	case slices.Contains(valueOpcodes, o.opcode), n > 0 && o.operands[n-1].quoted:
		// The comments c1 to c8 are spelled like squares; their strings tell them apart.
		return isOpcode(w) || n > 0 && next.quoted && w.text[0] >= 'A'
	case !isOpcode(w), commentOpcode.MatchString(o.opcode):
		return false
	}
	// The rest is free text, in which "am" may be just a word.
	switch strings.ToLower(w.text) {
	case "bm", "am":
		return solution.MatchString(next.text)
	case "dm":
		_, ok := parseMate(next.text)
		return ok
	}
	return next.quoted
}
