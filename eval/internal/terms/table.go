package terms

import (
	"fmt"
	"reflect"
)

// Named is a weight with its place in a table.
type Named struct {
	Weight *Weight
	// Group is the name of the table's field that holds it, and Name that of the
	// group's field, as in King.Danger.
	Group, Name string
	// Fixed is set if the field is tagged `fit:"no"`.
	Fixed bool
}

// List returns every weight of a table, in order. A table is a pointer to a
// struct of groups; a group is a struct of weights and arrays of them.
func List(table any) []Named {
	var list []Named
	var walk func(v reflect.Value, named Named)
	walk = func(v reflect.Value, named Named) {
		named.Weight, _ = v.Addr().Interface().(*Weight)
		if named.Weight != nil {
			list = append(list, named)
			return
		}
		for i := range v.Len() {
			walk(v.Index(i), named)
		}
	}
	for group, fields := range reflect.ValueOf(table).Elem().Fields() {
		for field, value := range fields.Fields() {
			walk(value, Named{Group: group.Name, Name: group.Name + "." + field.Name, Fixed: field.Tag.Get("fit") == "no"})
		}
	}
	return list
}

// Values is a table as it is stored: under each name, the middlegame and endgame
// values of its weights, in order.
type Values map[string][][2]int16

// Apply puts the values into a table. A name that they lack keeps its weights,
// so a term that is added later does not spoil what was stored before.
func (v Values) Apply(table any) error {
	used := map[string]int{}
	for _, named := range List(table) {
		if values, i := v[named.Name], used[named.Name]; i < len(values) {
			*named.Weight = W(int(values[i][0]), int(values[i][1]))
		}
		used[named.Name]++
	}
	for name, values := range v {
		if len(values) != used[name] {
			return fmt.Errorf("it has %d weights called %q, and this game's evaluation has %d", len(values), name, used[name])
		}
	}
	return nil
}
