package xboard

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/protocol/control"
)

// XBoard's names for the two games that it knows itself.
const (
	normalVariant   = "normal"
	chess960Variant = "fischerandom"
)

// supportedVariants returns the rules of each game that XBoard can show, by its name there.
// It cannot flip a piece that is jumped, so a game on the dark squares only, whose
// layout has cells out of play, is left out.
func supportedVariants() (names []string, rules []engine.Rules) {
	orthodox := control.Defaults().Rules.Variant
	names = []string{normalVariant, chess960Variant}
	rules = []engine.Rules{{Variant: orthodox}, {Variant: orthodox, Chess960: true}}
	for _, v := range engine.Variants() {
		g, err := engine.NewGame(engine.Rules{Variant: v.Name}, "")
		if err != nil || v.Name == orthodox {
			continue
		}
		if layout := layoutOf(g); !slices.Contains(layout.Cells[:], 0) {
			names, rules = append(names, v.Name), append(rules, g.Rules())
		}
	}
	return names, rules
}

// unlistedOptions returns the options that have commands of their own, or are only
// for games that XBoard cannot show.
func unlistedOptions(shown []engine.Rules) []string {
	unlisted := []string{control.VariantOption, "UCI_Chess960", "Hash", "Threads", "Ponder", control.TablebaseOption, control.SyzygyOption}
	for _, o := range engine.Options() {
		hasOption := func(rules engine.Rules) bool {
			return slices.ContainsFunc(engine.Variant{Name: rules.Variant}.Options(), func(own engine.Option) bool { return own.Name == o.Name })
		}
		if !slices.ContainsFunc(shown, hasOption) {
			unlisted = append(unlisted, o.Name)
		}
	}
	return unlisted
}

func (s *session) sendFeatures() {
	names, rules := supportedVariants()
	unlisted := unlistedOptions(rules)
	s.conn.Sendf(`feature myname="%s" variants="%s"`, strings.ReplaceAll(s.name, `"`, ""), strings.Join(names, ","))
	s.conn.Sendf("feature ping=1 setboard=1 playother=1 usermove=1 san=0 colors=0 draw=0 nps=1 sigint=0 sigterm=0")
	s.conn.Sendf("feature reuse=1 analyze=1 exclude=1 memory=1 smp=1 highlight=1 debug=1")
	s.conn.Sendf(`feature egt="%s"`, syzygyKind)
	for _, o := range s.options {
		if !slices.Contains(unlisted, o.Name) {
			// python-chess takes only the first word of a name.
			s.conn.Sendf(`feature option="%s -%s"`, strings.ReplaceAll(o.Name, " ", ""), describeOption(o))
		}
	}
	s.conn.Sendf("feature done=1")
}

func describeOption(o control.Option) string {
	switch o.Kind {
	case control.Spin:
		return fmt.Sprintf("spin %s %d %d", o.Default, o.Min, o.Max)
	case control.Check:
		if o.Default == "true" {
			return "check 1"
		}
		return "check 0"
	case control.Combo:
		choices := slices.Clone(o.Choices)
		choices[slices.Index(choices, o.Default)] = "*" + o.Default
		return "combo " + strings.Join(choices, " /// ")
	case control.String:
		return "string " + o.Default
	default:
		return "button"
	}
}

func (s *session) setNamedOption(argument string) error {
	name, value, _ := strings.Cut(argument, "=")
	s.setOption("option "+argument, strings.TrimSpace(name), strings.TrimSpace(value))
	return nil
}

const syzygyKind = "syzygy"

// setTablePath ignores the other kinds of table, which some hosts send unasked.
func (s *session) setTablePath(argument string) error {
	words := strings.Fields(argument)
	if len(words) == 0 {
		return errors.New("write egtpath syzygy PATH")
	}
	if strings.EqualFold(words[0], syzygyKind) {
		s.setOption("egtpath "+argument, control.SyzygyOption, strings.TrimSpace(argument[len(words[0]):]))
	}
	return nil
}

func (s *session) sendWarnings() {
	for _, warning := range s.controller.Settings().Search.Syzygy.Warnings() {
		s.conn.Sendf("# warning: %v", warning)
	}
}

// setOption waits for a move that is being searched, since starting that search
// again would spend its time twice. It restarts any other search.
func (s *session) setOption(command, name, value string) {
	s.afterMove(func() {
		busy := s.task != idle
		s.abortSearch()
		s.sendError(command, s.controller.Set(name, value))
		s.sendWarnings()
		if busy {
			s.startSearch()
		}
	})
}

// startFirstGame sets up the game that the options name, if XBoard can show it.
func (s *session) startFirstGame() error {
	_, rules := supportedVariants()
	variant := s.controller.Settings().Rules.Variant
	if !slices.ContainsFunc(rules, func(r engine.Rules) bool { return r.Variant == variant }) {
		s.conn.Sendf("tellusererror XBoard cannot show %s, so Cubist plays chess", variant)
		return s.setVariant(normalVariant)
	}
	return s.startGame("")
}

func (s *session) setVariant(name string) error {
	s.abortSearch()
	names, rules := supportedVariants()
	i := slices.Index(names, strings.ToLower(name))
	// Once XBoard has loaded a game of a variant that an engine defined, it forgets the name.
	if name == "" {
		i = len(names) - 1
	}
	if i < 0 {
		s.game = nil
		return errors.New("XBoard can show only " + strings.Join(names, ", "))
	}
	settings := s.controller.Settings()
	settings.Rules.Variant, settings.Rules.Chess960 = rules[i].Variant, rules[i].Chess960
	if settings.Rules != s.controller.Settings().Rules {
		if err := s.controller.Apply(settings); err != nil {
			return err
		}
	}
	if err := s.startGame(""); err != nil {
		return err
	}
	// XBoard's holdings would collect captured pawns too, so they cannot show the stocks.
	if layout := layoutOf(s.game); layout.Stocks != nil {
		_, rest, _ := strings.Cut(s.game.FEN(), " ")
		s.conn.Sendf("setup (PNBRQKpnbrqk) 8x8+0_fairy %s %s", layout.AppendBoard(nil), rest)
	}
	return nil
}
