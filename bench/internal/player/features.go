package player

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/cubist-engine/cubist/internal/board/game"
)

var (
	featurePair   = regexp.MustCompile(`(\w+)\s*=\s*(?:"([^"]*)"|(\S*))`)
	optionFeature = regexp.MustCompile(`^(.+?) -(button|save|reset|check|string|spin|combo|slider|file|path)\b(.*)$`)
)

// acceptedFeatures are honoured, or ask only that something be left out which is never sent.
const acceptedFeatures = "analyze colors debug done draw egt memory myname name nps option ping playother reuse san setboard sigint sigterm smp time usermove variants"

// The names that UCI gives to settings for which XBoard has commands.
const (
	variantOption  = "UCI_Variant"
	chess960Option = "UCI_Chess960"
)

func (x *xboard) handshake() error {
	x.features = map[string]string{"time": "1", "reuse": "1", "variants": normalVariant}
	var answers []byte
	accepted := strings.Fields(acceptedFeatures)
	err := x.process.request([]byte("xboard\nprotover 2\n"), x.timeout, func(line []byte) bool {
		command, rest := cutWord(line)
		if string(command) != "feature" {
			return false
		}
		for _, pair := range featurePair.FindAllStringSubmatch(string(rest), -1) {
			name := pair[1]
			value := cmp.Or(pair[2], pair[3])
			answer := "rejected"
			if slices.Contains(accepted, name) {
				x.features[name], answer = value, "accepted"
			}
			if parts := optionFeature.FindStringSubmatch(value); name == "option" && parts != nil {
				x.declare(parseXBoardOption(parts[1], parts[2], parts[3]))
			}
			answers = fmt.Appendln(answers, answer, name)
		}
		return x.has("done")
	})
	if err != nil {
		return fmt.Errorf("%w before it said feature done=1", err)
	}
	x.Name = x.features["myname"]
	x.declareCommands()
	return x.request(answers, func([]byte) {})
}

func (x *xboard) has(feature string) bool { return x.features[feature] == "1" }

// lists reports whether a feature that is a list has an item.
func (x *xboard) lists(feature, item string) bool {
	return slices.ContainsFunc(strings.Split(x.features[feature], ","), func(listed string) bool { return strings.TrimSpace(listed) == item })
}

// parseXBoardOption takes what follows an option's type.
func parseXBoardOption(name, kind, rest string) declaredOption {
	d := declaredOption{name: name, kind: kind}
	switch words := append(strings.Fields(rest), "", "", ""); kind {
	case "spin", "slider":
		d.kind, d.low, d.high = "spin", words[1], words[2]
	case "combo":
		for choice := range strings.SplitSeq(rest, "///") {
			d.choices = append(d.choices, strings.TrimPrefix(strings.TrimSpace(choice), "*"))
		}
	case "save", "reset":
		d.kind = "button"
	}
	return d
}

// declareCommands lists the commands that the engine's features allow as the options that UCI has for them.
func (x *xboard) declareCommands() {
	x.commands = map[string]string{}
	add := func(supported bool, command string, d declaredOption) {
		if _, taken := x.options[strings.ToLower(d.name)]; supported && !taken {
			x.declare(d)
			x.commands[d.name] = command
		}
	}
	add(x.has("memory"), "memory", declaredOption{name: "Hash", kind: "spin", low: "1"})
	add(x.has("smp"), "cores", declaredOption{name: "Threads", kind: "spin", low: "1"})
	add(x.lists("egt", "syzygy"), "egtpath syzygy", declaredOption{name: "SyzygyPath", kind: "string"})
}

func (x *xboard) setOptions(settings []Option) error {
	if err := x.chooseVariant(settings); err != nil {
		return err
	}
	var text []byte
	for _, s := range settings {
		if s.Name == variantOption || s.Name == chess960Option {
			continue
		}
		line, err := x.optionCommand(s)
		if err != nil {
			return err
		}
		text = append(append(text, line...), '\n')
	}
	var refusal error
	err := x.request(text, func(line []byte) {
		// An error ends with the command that caused it.
		if _, command, ok := bytes.Cut(line, []byte("): ")); ok && bytes.HasPrefix(line, []byte("Error")) && bytes.Contains(text, command) && refusal == nil {
			refusal = fmt.Errorf("refused a setting: %s", line)
		}
	})
	return errors.Join(err, refusal)
}

func (x *xboard) optionCommand(s Option) (string, error) {
	// A switch is 0 or 1 in XBoard, and false or true in UCI. Either is taken.
	if x.options[strings.ToLower(s.Name)].kind == "check" {
		s.Value = cmp.Or(map[string]string{"0": "false", "1": "true"}[s.Value], s.Value)
	}
	d, err := x.validate(s)
	switch {
	case err != nil:
		return "", err
	case x.commands[d.name] != "":
		return x.commands[d.name] + " " + s.Value, nil
	case d.kind == "button":
		return "option " + d.name, nil
	case d.kind == "check":
		s.Value = map[string]string{"false": "0", "true": "1"}[s.Value]
	case d.kind == "combo":
		s.Value = d.choices[slices.IndexFunc(d.choices, func(choice string) bool { return strings.EqualFold(choice, s.Value) })]
	}
	return "option " + d.name + "=" + s.Value, nil
}

// XBoard's names for orthodox chess and Chess960.
const normalVariant, chess960Variant = "normal", "fischerandom"

// chooseVariant works out XBoard's name for the game that some settings choose, if they do.
func (x *xboard) chooseVariant(settings []Option) error {
	name := ""
	for _, s := range settings {
		if s.Name == variantOption {
			name = s.Value
		}
	}
	if slices.Contains(settings, Option{chess960Option, "true"}) {
		name += "960"
		if name == "960" {
			name = chess960Variant
		}
	}
	switch {
	case name == "":
		return nil
	case !x.lists("variants", name):
		return fmt.Errorf("does not list %s among its XBoard variants", game.Quote(name))
	case !x.has("setboard"):
		return fmt.Errorf("lacks XBoard's setboard, which %s needs", game.Quote(name))
	}
	x.variant = name
	return nil
}
