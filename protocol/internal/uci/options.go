package uci

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/cubist-engine/cubist/protocol/control"
)

func (s *session) identify() {
	var text strings.Builder
	fmt.Fprintf(&text, "id name %s\nid author the Cubist authors\n", s.Name)
	for _, o := range s.Options {
		fmt.Fprintf(&text, "option name %s type %s", o.Name, o.Kind)
		switch o.Kind {
		case control.Spin:
			fmt.Fprintf(&text, " default %s min %d max %d", o.Default, o.Min, o.Max)
		case control.Combo:
			fmt.Fprintf(&text, " default %s var %s", o.Default, strings.Join(o.Choices, " var "))
		case control.Check:
			fmt.Fprintf(&text, " default %s", o.Default)
		case control.String:
			text.WriteString(" default " + cmp.Or(o.Default, emptyString))
		case control.Button:
		}
		text.WriteString("\n")
	}
	s.conn.Sendf("%suciok", text.String())
}

// emptyString is how UCI writes a string with nothing in it.
const emptyString = "<empty>"

// nameAndValue keeps the spaces inside a value, which may be a path.
var nameAndValue = regexp.MustCompile(`(?is)(?:^|\s)name\s+(.+?)(?:\s+value(?:\s+(.*))?)?$`)

func (s *session) setOption(c command) error {
	parts := nameAndValue.FindStringSubmatch(c.text)
	if parts == nil {
		return errors.New("setoption: write setoption name NAME value VALUE")
	}
	name, value := strings.Join(strings.Fields(parts[1]), " "), parts[2]
	if value == emptyString {
		value = ""
	}
	before := s.controller.Settings().Rules
	tables := s.controller.Settings().Search.Syzygy
	if err := s.controller.Set(name, value); err != nil {
		return err
	}
	if opened := s.controller.Settings().Search.Syzygy; opened != tables && opened != nil {
		sendWarnings(s.conn, opened)
		s.conn.Sendf("info string Syzygy: %s", opened)
	}
	switch after := s.controller.Settings().Rules; {
	case after.Variant != before.Variant:
		return s.resetPosition()
	case after != before && s.position != nil:
		return s.setPosition(command{words: s.position})
	}
	return nil
}
