package epd

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/game"
)

// splitOperations cuts a line at its semicolons, and each part into words. A
// quoted string is one word, without its quotes.
func splitOperations(line string) ([][]string, error) {
	parts := [][]string{nil}
	line = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`).Replace(line)
	for line = strings.TrimSpace(line); line != ""; line = strings.TrimLeft(line, " ") {
		var word string
		switch line[0] {
		case ';':
			parts, line = append(parts, nil), line[1:]
			continue
		case '"':
			var closed bool
			if word, line, closed = strings.Cut(line[1:], `"`); !closed {
				return nil, fmt.Errorf("the quote before %s is never closed", game.Quote(word))
			}
		default:
			end := strings.IndexAny(line+" ", " ;")
			word, line = line[:end], line[end:]
		}
		parts[len(parts)-1] = append(parts[len(parts)-1], word)
	}
	return parts, nil
}

// cutFEN takes a position off the front of some words: four fields, and the
// two counters if they are there.
func cutFEN(words []string) (fields, rest []string) {
	if len(words) > 1 && strings.HasPrefix(words[1], "[") {
		words = append([]string{words[0] + words[1]}, words[2:]...)
	}
	n := min(len(words), 4)
	for n < min(len(words), 6) && strings.Trim(words[n], "0123456789") == "" {
		n++
	}
	return slices.Clone(words[:n]), words[n:]
}

func parse(line string, rules engine.Rules) (*Position, error) {
	// A spreadsheet quotes a whole line that has a semicolon or a quote in it.
	if inside, ok := strings.CutPrefix(line, `"`); ok {
		line = strings.ReplaceAll(strings.TrimSuffix(inside, `"`), `""`, `"`)
	}
	operations, err := splitOperations(line)
	if err != nil {
		return nil, err
	}
	var fields []string
	fields, operations[0] = cutFEN(operations[0])
	if len(fields) == 0 {
		return nil, fmt.Errorf("%s does not start with a position", game.Quote(line))
	}
	operations = slices.DeleteFunc(operations, func(words []string) bool { return len(words) == 0 })
	if len(fields) == 4 {
		fields = append(fields, operand(operations, "hmvc", "0"), operand(operations, "fmvn", "1"))
	}
	fen := strings.Join(fields, " ")
	p := &Position{Assumed: rules.Variant == "" && engine.DeclaredVariant(fen) == ""}
	if p.Game, err = engine.NewGame(rules, fen); err != nil {
		return nil, err
	}
	for _, words := range operations {
		if err := p.apply(strings.ToLower(words[0]), words[1:]); err != nil {
			return nil, fmt.Errorf("%s %w", words[0], err)
		}
	}
	return p, nil
}

func operand(operations [][]string, opcode, otherwise string) string {
	for _, words := range operations {
		if len(words) > 1 && words[0] == opcode {
			return words[1]
		}
	}
	return otherwise
}

// apply reads one operation. Those that mean nothing to Cubist are passed over.
func (p *Position) apply(opcode string, operands []string) (err error) {
	switch joined := strings.Join(operands, " "); opcode {
	case "id":
		p.ID = joined
	case "bm":
		p.Best, err = p.readMoves(joined)
	case "am":
		p.Avoid, err = p.readMoves(joined)
	case "dm":
		if p.Mate, err = strconv.Atoi(joined); err != nil || p.Mate < 1 {
			return fmt.Errorf("%s: it must be a number of moves, 1 or more", game.Quote(joined))
		}
	}
	return err
}

func (p *Position) readMoves(list string) (moves []engine.Move, err error) {
	list = strings.NewReplacer(",", " ", " (", "(", " e.p.", "").Replace(list)
	for word := range strings.FieldsSeq(list) {
		m, err := p.Game.Parse(word)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", game.Quote(word), err)
		}
		moves = append(moves, m)
	}
	if moves == nil {
		return nil, fmt.Errorf("has no move after it")
	}
	return moves, nil
}
