package player

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/cubist-engine/cubist/internal/board/game"
)

// Option is an engine option's name and value.
type Option struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// declaredOption is an option as an engine lists it. Its kind is one of UCI's types.
type declaredOption struct {
	name, kind string
	// low and high bound a spin, if they are numbers. choices are a combo's.
	low, high string
	choices   []string
}

// maxOptions bounds the memory that an engine's list of options can take.
const maxOptions = 4096

func (p *Player) declare(d declaredOption) {
	if len(p.options) < maxOptions {
		p.options[strings.ToLower(d.name)] = d
	}
}

// findOption takes a name in any letter case, and also without its spaces, as in SkillLevel.
func (p *Player) findOption(name string) (d declaredOption, declared bool) {
	name = strings.ToLower(name)
	d, declared = p.options[name]
	if declared {
		return d, true
	}
	for _, listed := range slices.Sorted(maps.Keys(p.options)) {
		if strings.ReplaceAll(listed, " ", "") == name {
			return p.options[listed], true
		}
	}
	return d, false
}

// tuningPrefix starts the options that Cubist takes but does not list, and checks itself.
const tuningPrefix = "Tune."

// validate checks a setting against what the engine declared, and returns that.
func (p *Player) validate(s Option) (declaredOption, error) {
	d, declared := p.findOption(s.Name)
	switch {
	case strings.ContainsAny(s.Name+s.Value, "\r\n"):
		return d, fmt.Errorf("cannot be sent the option %s, which has a line break in it", game.Quote(s.Name))
	case !declared && strings.HasPrefix(s.Name, tuningPrefix) && strings.HasPrefix(p.Name, "Cubist"):
		return declaredOption{name: s.Name}, nil
	case !declared && s.Name == variantOption:
		return d, fmt.Errorf("has no option %s, to set to %s; if it plays only that game, describe it with variant=assume", game.Quote(s.Name), game.Quote(s.Value))
	case !declared:
		return d, fmt.Errorf("has no option %s, to set to %s", game.Quote(s.Name), game.Quote(s.Value))
	case !d.allows(s.Value):
		return d, fmt.Errorf("does not allow %s for its option %s", game.Quote(s.Value), d.name)
	}
	return d, nil
}

// IsStringOption reports whether an option's value is free text, such as a file's name.
func (p *Player) IsStringOption(name string) bool {
	d, declared := p.findOption(name)
	return declared && !slices.Contains([]string{"check", "combo", "spin"}, d.kind)
}

func (d declaredOption) allows(value string) bool {
	switch d.kind {
	case "check":
		return value == "true" || value == "false"
	case "combo":
		return slices.ContainsFunc(d.choices, func(choice string) bool { return strings.EqualFold(choice, value) })
	case "spin":
		low, hasMin := number([]byte(d.low))
		high, hasMax := number([]byte(d.high))
		n, err := strconv.Atoi(value)
		return err == nil && (!hasMin || n >= low) && (!hasMax || n <= high)
	}
	return true
}
