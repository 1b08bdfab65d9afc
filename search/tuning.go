package search

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// Parameter is one of the numbers that [Options.Tuning] can replace.
type Parameter struct {
	Name              string
	Default, Min, Max int
	// Tunable is false for a switch, which a match judges better than a tuner
	// does, and for a number whose rule is off.
	Tunable bool
}

// paramField is a field of params, as its tags describe it.
type paramField struct {
	Parameter
	off, needs string
}

var paramFields = sync.OnceValue(func() (fields []paramField) {
	for field := range reflect.TypeFor[params]().Fields() {
		f := paramField{off: field.Tag.Get("off"), needs: field.Tag.Get("needs")}
		f.Name, f.Tunable = field.Name, f.off == ""
		if _, err := fmt.Sscan(field.Tag.Get("default")+" "+field.Tag.Get("range"), &f.Default, &f.Min, &f.Max); err != nil {
			panic(fmt.Sprintf("search: the tags of %s: %v", field.Name, err))
		}
		fields = append(fields, f)
	}
	return fields
})

func paramIndex(name string) (int, error) {
	i := slices.IndexFunc(paramFields(), func(f paramField) bool { return strings.EqualFold(f.Name, name) })
	if i < 0 {
		return 0, fmt.Errorf("the search has no number called %s", game.Quote(name))
	}
	return i, nil
}

// Parameters lists the search's numbers, with their defaults in a game.
func Parameters(g *engine.Game) []Parameter {
	values := paramsOf(g.Rules().Variant, nil)
	fields, all := paramFields(), []Parameter(nil)
	for i, f := range fields {
		f.Default = int(values.field(i).Int())
		if at, err := paramIndex(f.needs); err == nil && fmt.Sprint(values.field(at)) == fields[at].off {
			f.Tunable = false
		}
		all = append(all, f.Parameter)
	}
	return all
}

// FindParameter looks a number up by its name, in any letter case. It gives the default for chess.
func FindParameter(name string) (Parameter, error) {
	i, err := paramIndex(name)
	if err != nil {
		return Parameter{}, err
	}
	return paramFields()[i].Parameter, nil
}

func (p *params) field(i int) reflect.Value { return reflect.ValueOf(p).Elem().Field(i) }

// set replaces some numbers by name.
func (p *params) set(values map[string]int) error {
	for name, value := range values {
		i, err := paramIndex(name)
		if err != nil {
			return err
		}
		if f := paramFields()[i]; value < f.Min || value > f.Max {
			return fmt.Errorf("%s: %d is not from %d to %d", f.Name, value, f.Min, f.Max)
		}
		p.field(i).SetInt(int64(value))
	}
	return nil
}

// paramsOf returns a variant's numbers, with some replaced that Options.check has passed.
func paramsOf(name string, tuning map[string]int) (p params) {
	for i, f := range paramFields() {
		p.field(i).SetInt(int64(f.Default))
	}
	if err := p.set(variantParams(name)); err != nil {
		panic(fmt.Sprintf("search: the numbers of %s: %v", name, err))
	}
	_ = p.set(tuning)
	return p
}
