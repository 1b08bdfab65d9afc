package epd

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// parse reads one line. The position's warnings do not have their place yet.
func parse(line string, rules engine.Rules) (*Position, error) {
	// A spreadsheet quotes a whole line that has a semicolon or a quote in it.
	if inside, ok := strings.CutPrefix(line, `"`); ok {
		line = strings.TrimSpace(strings.ReplaceAll(strings.TrimSuffix(inside, `"`), `""`, `"`))
	}
	parts, unclosed := splitWords(line)
	var fields []string
	fields, parts[0] = cutFEN(parts[0])
	if len(fields) == 0 {
		return nil, fmt.Errorf("%s does not start with a position", game.Quote(line))
	}
	var operations []operation
	for _, words := range parts {
		operations = appendOperations(operations, words)
	}
	if len(fields) == 4 {
		fields = append(fields, firstOperand(operations, "hmvc", "0"), firstOperand(operations, "fmvn", "1"))
	}
	fen := strings.Join(fields, " ")
	rules = withStatedRules(rules, operations)
	g, err := engine.NewGame(rules, fen)
	if err != nil {
		return nil, err
	}
	assumed := rules.Variant == "" && engine.DeclaredVariant(fen) == ""
	p, err := newPosition(g, operations)
	if chess960, likely := engine.AsChess960(g, fen); likely || chess960 != nil && err != nil {
		if p, err = newPosition(chess960, operations); err == nil {
			p.Warnings = append(p.Warnings, engine.Chess960Warning)
		}
	}
	switch {
	case err != nil && assumed:
		return nil, fmt.Errorf("%w (no variant is named, so %s was assumed; --variant chooses)", err, g.Rules().Variant)
	case err != nil:
		return nil, err
	case unclosed:
		p.Warnings = append(p.Warnings, "a quote is never closed")
	}
	p.Assumed = assumed
	return p, nil
}

// withStatedRules adds to the caller's rules those that a line states, as [RuleOperations] writes them.
func withStatedRules(rules engine.Rules, operations []operation) engine.Rules {
	if rules.Variant == "" {
		rules.Variant = firstOperand(operations, variantOpcode, "")
	}
	for _, o := range engine.Options() {
		if value := firstOperand(operations, strings.ToLower(o.Name), ""); value != "" && rules.Option(o.Name) == "" {
			rules = rules.With(o.Name, value)
		}
	}
	return rules
}

const variantOpcode = "variant"

// Line writes a game's current position, with its counters and its rules.
func Line(g *engine.Game) string {
	fields := strings.Fields(g.FEN())
	return fmt.Sprintf("%s hmvc %s; fmvn %s;%s", strings.Join(fields[:4], " "), fields[4], fields[5], RuleOperations(g.Rules()))
}

// RuleOperations returns the operations, each after a space, by which a line says what game it is of.
func RuleOperations(rules engine.Rules) string {
	text := fmt.Sprintf(" %s %s;", variantOpcode, rules.Variant)
	for _, o := range engine.Options() {
		if value := rules.Option(o.Name); value != "" {
			text += fmt.Sprintf(" %s %s;", o.Name, value)
		}
	}
	return text
}

const dashes = "-–—−"

// cutFEN takes a position off the front of some words: four fields, and the two
// counters if they are there. Dashes may be missing, spare, or lack their space.
func cutFEN(words []word) (fields []string, rest []word) {
	if len(words) > 1 && strings.HasPrefix(words[1].text, "[") {
		words = append([]word{{text: words[0].text + words[1].text}}, words[2:]...)
	}
	for ; len(words) > 0 && len(fields) < 2; words = words[1:] {
		fields = append(fields, words[0].text)
	}
	for ; len(words) > 0; words = words[1:] {
		w := words[0]
		dashed := strings.TrimLeft(w.text, dashes) != w.text
		w.text = strings.TrimLeft(w.text, dashes)
		if dashed && len(fields) < 4 {
			fields = append(fields, "-")
		}
		isCounter := strings.Trim(w.text, "0123456789") == ""
		switch {
		case w.text == "":
		case isCounter && len(fields) < 6:
			fields = append(padFEN(fields), w.text)
		case len(fields) < 4 && !isOpcode(w):
			fields = append(fields, w.text)
		default:
			words[0] = w
			return padFEN(fields), words
		}
	}
	return padFEN(fields), nil
}

// padFEN supplies the castling and en passant fields if they are left out.
func padFEN(fields []string) []string {
	for len(fields) == 2 || len(fields) == 3 {
		fields = append(fields, "-")
	}
	return fields
}

func firstOperand(operations []operation, opcode, otherwise string) string {
	for _, o := range operations {
		if o.opcode == opcode && len(o.operands) > 0 {
			return o.operands[0].text
		}
	}
	return otherwise
}

// newPosition applies the operations that Cubist knows, and ignores the rest.
func newPosition(g *engine.Game, operations []operation) (*Position, error) {
	p := &Position{Game: g, Warnings: g.Warnings()}
	for _, o := range operations {
		var err error
		switch o.opcode {
		case "id":
			p.ID = o.joinedOperands()
		case "bm":
			err = p.addMoves(&p.Best, o.joinedOperands(), true)
		case "am":
			err = p.addMoves(&p.Avoid, o.joinedOperands(), false)
		case "dm":
			if len(o.operands) > 0 {
				err = p.setMate(o.joinedOperands())
			}
		default:
			if perftOpcode.MatchString(o.opcode) {
				err = p.addCounts(strings.Fields(o.opcode + " " + o.joinedOperands()))
			}
		}
		if err != nil {
			return nil, fmt.Errorf("%s %w", o.opcode, err)
		}
	}
	return p, nil
}

var perftOpcode = regexp.MustCompile(`^[Dd][0-9]{1,2}$`)

// addCounts reads words such as D1 20 D2 400.
func (p *Position) addCounts(words []string) error {
	for pair := range slices.Chunk(words, 2) {
		count, err := strconv.ParseUint(strings.ReplaceAll(pair[len(pair)-1], ",", ""), 10, 64)
		if err != nil || !perftOpcode.MatchString(pair[0]) {
			return fmt.Errorf("%s: a perft count is written as in D2 400", game.Quote(strings.Join(words[1:], " ")))
		}
		depth, _ := strconv.Atoi(pair[0][1:]) // It is one digit or two.
		if p.Perft == nil {
			p.Perft = map[int]uint64{}
		}
		p.Perft[depth] = count
	}
	return nil
}

// mateDistance matches 3, #3 and M3, with a sign before or after the letter.
var mateDistance = regexp.MustCompile(`^([-+–−]?)[#Mm]? ?([-+–−]?)([0-9]+)$`)

func parseMate(text string) (moves int, ok bool) {
	match := mateDistance.FindStringSubmatch(text)
	if match == nil {
		return 0, false
	}
	moves, err := strconv.Atoi(match[3])
	if strings.ContainsAny(match[1]+match[2], dashes) {
		moves = -moves
	}
	return moves, err == nil && moves != 0
}

func (p *Position) setMate(text string) error {
	var ok bool
	if p.Mate, ok = parseMate(text); !ok {
		return fmt.Errorf("%s: a mate distance is a number of moves, such as 3 for the side to move or -3 against it", game.Quote(text))
	}
	return nil
}

var (
	// spacedMove matches the spaces inside a move or a mate distance, as in
	// "f8 = Q", "h7 (Q)", "a1 x c3" and "# 2".
	spacedMove = regexp.MustCompile(` ?(=) ?([A-Z](?:[^0-9a-z]|$))| (\(.\))| ([-x]) ([a-hO0])|((?:^| )#) ([-–−]?[0-9]+(?: |$))`)
	moveNumber = regexp.MustCompile(`^[0-9]*[.…]+`)
)

// addMoves reads a list of moves, among which mate suites put a mate distance.
func (p *Position) addMoves(moves *[]engine.Move, list string, allowMate bool) error {
	list = spacedMove.ReplaceAllString(strings.ReplaceAll(list, ",", " "), "$1$2$3$4$5$6$7")
	for text := range strings.FieldsSeq(list) {
		text = moveNumber.ReplaceAllString(text, "")
		switch {
		case isAnnotation(text):
		case allowMate && strings.ContainsAny(text, "#Mm") && mateDistance.MatchString(text):
			if err := p.setMate(text); err != nil {
				return err
			}
		default:
			m, err := p.Game.Parse(text)
			if err != nil {
				return fmt.Errorf("%s: %w", game.Quote(text), err)
			}
			*moves = append(*moves, m)
		}
	}
	return nil
}

// isAnnotation recognises the words in a list of moves that are not moves.
func isAnnotation(text string) bool {
	switch strings.Trim(text, "+#!?=/()"+dashes) {
	case "", "e.p.", "e.p", "ep", "mate", "or":
		return true
	}
	return false
}
