package player

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/internal/sys/plain"
)

// Engine is an engine of a match: how it is started, spoken to and limited.
type Engine struct {
	// Name is by default what the engine calls itself.
	Name string `json:"name,omitempty"`
	// Command is a program, which is run with no shell. If it is empty, it is this program.
	Command string   `json:"command,omitempty"`
	Args    []string `json:"args,omitempty"`
	Dir     string   `json:"dir,omitempty"`
	// Options have UCI's names. An XBoard engine gets its own commands for the standard ones.
	Options []Option `json:"options,omitempty"`
	Control Control  `json:"control,omitzero"`
	// XBoard is set if it speaks XBoard's protocol, and not UCI.
	XBoard bool `json:"xboard,omitempty"`
	// AssumeVariant is set if it plays only one game, and is not to be told which.
	AssumeVariant bool `json:"assume_variant,omitempty"`
	// Ponder lets it think on its opponent's time, and Restart starts it anew for each game.
	Ponder  bool `json:"ponder,omitempty"`
	Restart bool `json:"restart,omitempty"`
}

// splitWords cuts text at the spaces that are outside quotes. A quote opens only
// at the start of a word or a value, and a backslash is itself, as paths need.
func splitWords(text string) (words []string, err error) {
	for text = strings.TrimSpace(text); text != ""; text = strings.TrimLeftFunc(text, unicode.IsSpace) {
		word := ""
		for text != "" && text[0] != ' ' && text[0] != '\t' && text[0] != '\n' {
			if quote := text[:1]; (quote == `"` || quote == "'") && (word == "" || strings.HasSuffix(word, "=")) {
				inside, rest, closed := strings.Cut(text[1:], quote)
				if !closed {
					return nil, fmt.Errorf("the quote before %s is never closed", game.Quote(inside))
				}
				word, text = word+inside, rest
			} else {
				word, text = word+text[:1], text[1:]
			}
		}
		words = append(words, word)
	}
	return words, nil
}

const optionPrefix = "option."

// keyStart matches a word that starts a setting. Cute Chess has three that take no value.
var keyStart = regexp.MustCompile(`^(?:[a-z]+=|option\.|(?:ponder|trust|whitepov)$)`)

// unsupported explains each setting of Cute Chess or fastchess that cannot be honoured.
var unsupported = map[string]string{
	"whitepov":   "scores are read as the protocols define them, for the side to move",
	"timemargin": "the margin is the same for all engines; give it as --timemargin 100ms",
	"book":       "the openings are the same for all engines; give them with --openings",
	"bookdepth":  "the openings are the same for all engines; limit them with --opening-plies",
	"conf":       "engines.json is not read; describe the engine with cmd=, arg= and option.NAME=",
	"initstr":    "only options are sent to an engine; use option.NAME=VALUE",
	"stderr":     "the standard error of all engines goes to one file; name it with --log",
	"tscale":     "clocks are not scaled; give the engine its own tc=",
}

// Describe applies a description in Cute Chess's words, such as
// "cmd=./engine name=new option.Hash=64 tc=8+0.08". The other keys are arg, args,
// dir, proto, variant, ponder, restart, st (seconds a move), nodes and depth. A word that has no key
// continues the one before, so names and paths may have spaces, with or without quotes.
// Limits replace those that the engine had, but "tc=inf" alone takes away only the clock.
func (e *Engine) Describe(description string) error { return e.DescribeInTurn(description) }

// DescribeInTurn applies several descriptions, such as one for every engine and then this one's own. Their limits
// add up, as in Cute Chess, except that a later one's clock or time a move replaces an earlier one's.
func (e *Engine) DescribeInTurn(descriptions ...string) error {
	var all Control
	for _, description := range descriptions {
		own, setsClock, err := e.describe(description)
		if err != nil {
			return err
		}
		if setsClock && own.Base == 0 {
			e.Control.Moves, e.Control.Base, e.Control.Increment = 0, 0, 0
		}
		if setsClock || own.MoveTime > 0 {
			all.Moves = own.Moves
			all.Base = own.Base
			all.Increment = own.Increment
		}
		if own.Base > 0 || own.MoveTime > 0 {
			all.MoveTime = own.MoveTime
		}
		all.Nodes, all.Depth = cmp.Or(own.Nodes, all.Nodes), cmp.Or(own.Depth, all.Depth)
	}
	e.Control = cmp.Or(all, e.Control)
	return nil
}

// describe applies all of a description but its limits, which it returns.
func (e *Engine) describe(description string) (control Control, setsClock bool, err error) {
	words, err := splitWords(description)
	if err != nil {
		return control, false, err
	}
	for len(words) > 0 {
		n := 1
		for n < len(words) && !keyStart.MatchString(words[n]) {
			n++
		}
		key, value, found := strings.Cut(strings.Join(words[:n], " "), "=")
		if !found && !keyStart.MatchString(key) {
			key, value = "cmd", key
		}
		if err := e.set(&control, key, value); err != nil {
			return control, false, fmt.Errorf("%s: %w", key, err)
		}
		setsClock, words = setsClock || key == "tc", words[n:]
	}
	return control, setsClock, nil
}

func (e *Engine) set(control *Control, key, value string) (err error) {
	switch key {
	case "cmd":
		e.Command = value
	case "name":
		e.Name = value
	case "dir":
		e.Dir = value
	case "arg":
		e.Args = append(slices.Clip(e.Args), value)
	case "args":
		words, err := splitWords(value)
		e.Args = append(slices.Clip(e.Args), words...)
		return err
	case "proto":
		e.XBoard, err = parseSwitch(value, "xboard", "uci")
	case "variant":
		e.AssumeVariant, err = parseSwitch(value, "assume", "tell")
	case "ponder":
		e.Ponder, err = parseSwitch(cmp.Or(value, "on"), "on true", "off false")
	case "restart":
		e.Restart, err = parseSwitch(value, "on", "off auto")
	case "trust": // The referee knows the rules, so it needs no engine's claim.
	case "tc":
		return control.SetClock(value)
	case "st", "movetime":
		if control.MoveTime, err = time.ParseDuration(value); err != nil && key == "st" {
			control.MoveTime, err = time.ParseDuration(value + "s")
		}
		if err != nil || control.MoveTime <= 0 {
			return fmt.Errorf("%s is not a time such as 0.5s", game.Quote(value))
		}
	case "nodes":
		control.Nodes, err = parsePositive(value)
	case "depth", "plies":
		control.Depth, err = parsePositive(value)
	default:
		if reason, known := unsupported[key]; known {
			return errors.New(reason)
		}
		name, ok := strings.CutPrefix(key, optionPrefix)
		if !ok {
			return errors.New("the keys are cmd, name, arg, args, dir, option.NAME, proto, variant, ponder, restart, tc, st, nodes and depth")
		}
		e.Options = append(slices.Clip(e.Options), Option{Name: name, Value: value})
	}
	return err
}

// parseSwitch takes the words that mean on, and those that mean off.
func parseSwitch(text, on, off string) (bool, error) {
	if words := strings.Fields(on + " " + off); !slices.Contains(words, strings.ToLower(text)) {
		return false, fmt.Errorf("%s is not one of %s", game.Quote(text), strings.Join(words, ", "))
	}
	return slices.Contains(strings.Fields(on), strings.ToLower(text)), nil
}

func parsePositive(text string) (int, error) {
	n, err := plain.ParseCount(text)
	if err != nil || n < 1 {
		return 0, fmt.Errorf("%s is not a number of 1 or more", game.Quote(text))
	}
	return n, nil
}
