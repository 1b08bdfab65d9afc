package control

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/eval"
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/search"
	"github.com/cubist-engine/cubist/search/book"
	"github.com/cubist-engine/cubist/search/syzygy"
	"github.com/cubist-engine/cubist/search/tablebase"
)

// Settings is the value of every option.
type Settings struct {
	// Rules are for the games that the caller starts. A search follows those of its own game.
	Rules  engine.Rules
	Search search.Options
	// ShowWDL asks for the chances of a win, a draw and a loss beside each score.
	ShowWDL bool
	// OwnBook plays from an opening book: Book if it suits the game, or else the one
	// that is built in. Moves are picked by weight, unless BookBestMove is set.
	OwnBook, BookBestMove bool
	Book                  *book.Book
	// limitStrength and elo are the two options that make Search.Elo.
	limitStrength bool
	elo           int
}

// Kind is the type of an option, by its UCI name.
type Kind string

// The kinds of option.
const (
	Check  Kind = "check"
	Spin   Kind = "spin"
	Combo  Kind = "combo"
	Button Kind = "button"
	String Kind = "string"
)

// The options that other packages set by name.
const (
	VariantOption   = "UCI_Variant"
	TablebaseOption = "TablebasePath"
	EvalFileOption  = "EvalFile"
	SyzygyOption    = "SyzygyPath"
	HashOption      = "Hash"
	ThreadsOption   = "Threads"
	MultiPVOption   = "MultiPV"
	SkillOption     = "Skill Level"
	EloOption       = "UCI_Elo"

	clearHashOption = "Clear Hash"
	bookFileOption  = "BookFile"
)

// Option is a setting that a protocol can list and set by name.
type Option struct {
	// Name is that of the UCI option.
	Name    string
	Kind    Kind
	Default string
	// Min and Max are for a Spin, and Choices for a Combo.
	Min, Max int
	Choices  []string
	// set is given a value as canonical returns it. A button has none.
	set func(s *Settings, value string) error
}

func (o *Option) check(n int) error {
	if n < o.Min || n > o.Max {
		return fmt.Errorf("%d is not from %d to %d", n, o.Min, o.Max)
	}
	return nil
}

// Number returns the option of one of the constants above, which must be a Spin. It is how flags and the web API read the table.
func Number(name string) Option {
	o, err := findOption(name)
	if err != nil || o.Kind != Spin {
		panic("control: no number is called " + name)
	}
	return o
}

// SetNumber checks a value of a Spin, and applies it to a search's options. To set the Elo is to limit the strength.
func (o *Option) SetNumber(options *search.Options, n int) error {
	if err := o.check(n); err != nil {
		return err
	}
	settings := Settings{Search: *options, limitStrength: true}
	err := o.set(&settings, strconv.Itoa(n))
	*options = settings.Search
	return err
}

// canonical checks a value, and returns it as the option's list of values spells it.
func (o *Option) canonical(text string) (string, error) {
	switch o.Kind {
	case Spin:
		n, err := strconv.Atoi(text)
		if err != nil || o.check(n) != nil {
			return "", fmt.Errorf("%s is not a number from %d to %d", game.Quote(text), o.Min, o.Max)
		}
		return strconv.Itoa(n), nil
	case Check:
		on, err := strconv.ParseBool(strings.ToLower(text))
		if err != nil {
			return "", fmt.Errorf("%s is neither true nor false", game.Quote(text))
		}
		return strconv.FormatBool(on), nil
	case Combo:
		i := slices.IndexFunc(o.Choices, func(choice string) bool { return strings.EqualFold(choice, text) })
		if i < 0 {
			return "", fmt.Errorf("%s is not one of %s", game.Quote(text), strings.Join(o.Choices, ", "))
		}
		return o.Choices[i], nil
	default:
		return text, nil
	}
}

// allOptions lists the options. Of the options of the variants, those that UCI
// itself defines follow UCI_Variant, and the rest come last.
func allOptions() []Option {
	var standardRules, ownRules []Option
	for _, o := range engine.Options() {
		if strings.HasPrefix(o.Name, "UCI_") {
			standardRules = append(standardRules, ruleOption(o))
		} else {
			ownRules = append(ownRules, ruleOption(o))
		}
	}
	var variants, evaluations []string
	for _, v := range engine.Variants() {
		variants = append(variants, v.Name)
	}
	for _, kind := range eval.Kinds() {
		evaluations = append(evaluations, string(kind))
	}
	// UCI's default is chess: a GUI that knows no variants never names one.
	variant := combo(VariantOption, "chess", variants, func(s *Settings, v string) { s.Rules.Variant = v })
	return slices.Concat([]Option{variant}, standardRules, []Option{
		spin(HashOption, search.DefaultHashMB, 1, search.MaxHashMB, func(s *Settings, v int) { s.Search.HashMB = v }),
		{Name: clearHashOption, Kind: Button},
		spin(ThreadsOption, 1, 1, search.MaxThreads, func(s *Settings, v int) { s.Search.Threads = v }),
		spin(MultiPVOption, 1, 1, search.MaxMultiPV, func(s *Settings, v int) { s.Search.MultiPV = v }),
		// It tells a GUI that the engine can ponder; the GUI says when to.
		check("Ponder", func(*Settings, bool) {}),
		spin("Move Overhead", 10, 0, 5000, func(s *Settings, v int) { s.Search.MoveOverhead = time.Duration(v) * time.Millisecond }),
		check("UCI_ShowWDL", func(s *Settings, v bool) { s.ShowWDL = v }),
		spin(SkillOption, search.MaxHandicap, 0, search.MaxHandicap, func(s *Settings, v int) { s.Search.Handicap = search.MaxHandicap - v }),
		check("UCI_LimitStrength", func(s *Settings, v bool) { s.setStrength(v, s.elo) }),
		spin(EloOption, search.MinElo, search.MinElo, search.MaxElo, func(s *Settings, v int) { s.setStrength(s.limitStrength, v) }),
		combo("Evaluation", evaluations[0], evaluations, func(s *Settings, v string) { s.Search.Evaluation.Kind = eval.Kind(v) }),
		{Name: EvalFileOption, Kind: String, set: setEvalFile},
		{Name: TablebaseOption, Kind: String, set: setTablebasePath},
		{Name: SyzygyOption, Kind: String, set: setSyzygyPath},
		spin("SyzygyProbeDepth", 1, 1, 100, func(s *Settings, v int) { s.Search.SyzygyProbeDepth = v }),
		// To the search 0 is the default, and 1 is as good as none.
		spin("SyzygyProbeLimit", syzygy.MaxPieces, 0, syzygy.MaxPieces, func(s *Settings, v int) { s.Search.SyzygyProbeLimit = max(v, 1) }),
		onByDefault(check("Syzygy50MoveRule", func(s *Settings, v bool) { s.Search.SyzygyCursedWins = !v })),
		check("OwnBook", func(s *Settings, v bool) { s.OwnBook = v }),
		{Name: bookFileOption, Kind: String, set: setBookFile},
		check("BookBestMove", func(s *Settings, v bool) { s.BookBestMove = v }),
		onByDefault(check("ProvedOpening", func(s *Settings, v bool) { s.Search.IgnoreOpening = !v })),
	}, ownRules)
}

func (s *Settings) setStrength(limited bool, elo int) {
	s.limitStrength = limited
	s.elo = elo
	s.Search.Elo = 0
	if limited {
		s.Search.Elo = cmp.Or(elo, search.MinElo)
	}
}

func ruleOption(o engine.Option) Option {
	if o.Choices == nil {
		return check(o.Name, func(s *Settings, on bool) { s.Rules = s.Rules.With(o.Name, strconv.FormatBool(on)) })
	}
	return combo(o.Name, o.Choices[0], o.Choices, func(s *Settings, value string) {
		if value == o.Choices[0] {
			value = ""
		}
		s.Rules = s.Rules.With(o.Name, value)
	})
}

// setEvalFile cannot tell whether the file suits the game, which may be chosen later.
func setEvalFile(s *Settings, path string) (err error) {
	s.Search.Evaluation.File = nil
	if path != "" {
		s.Search.Evaluation.File, err = eval.Open(path)
	}
	return err
}

// setTablebasePath opens the tables now, while no clock is running.
func setTablebasePath(s *Settings, dir string) (err error) {
	s.Search.Tablebase = nil
	if dir != "" {
		s.Search.Tablebase, err = tablebase.Open(dir)
	}
	return err
}

func setSyzygyPath(s *Settings, path string) (err error) {
	s.Search.Syzygy = nil
	if path != "" {
		s.Search.Syzygy, err = syzygy.Open(path)
	}
	return err
}

// RuleOptions returns the options, by name, that choose some rules and are not
// at their defaults.
func RuleOptions(rules engine.Rules) map[string]string {
	options := map[string]string{VariantOption: rules.Variant}
	for _, o := range engine.Options() {
		options[o.Name] = rules.Option(o.Name)
	}
	for _, o := range allOptions() {
		if value := options[o.Name]; value == "" || value == o.Default {
			delete(options, o.Name)
		}
	}
	return options
}

// Defaults returns the settings that the options' defaults make.
func Defaults() Settings {
	var s Settings
	for _, o := range allOptions() {
		if o.set != nil {
			_ = o.set(&s, o.Default) // a test checks that every default is valid
		}
	}
	return s
}

// findOption looks an option up in any letter case, with or without the spaces in its name.
func findOption(name string) (Option, error) {
	for _, o := range allOptions() {
		if strings.EqualFold(o.Name, name) || strings.EqualFold(strings.ReplaceAll(o.Name, " ", ""), name) {
			return o, nil
		}
	}
	if n := len(TuningPrefix); len(name) > n && strings.EqualFold(name[:n], TuningPrefix) {
		return findTuningOption(name[n:])
	}
	return Option{}, fmt.Errorf("there is no option called %s", game.Quote(name))
}

func spin(name string, defaultValue, minValue, maxValue int, set func(*Settings, int)) Option {
	return Option{Name: name, Kind: Spin, Default: strconv.Itoa(defaultValue), Min: minValue, Max: maxValue, set: func(s *Settings, value string) error {
		n, err := strconv.Atoi(value)
		set(s, n)
		return err
	}}
}

func check(name string, set func(*Settings, bool)) Option {
	return Option{Name: name, Kind: Check, Default: "false", set: func(s *Settings, value string) error {
		set(s, value == "true")
		return nil
	}}
}

func onByDefault(o Option) Option {
	o.Default = "true"
	return o
}

func combo(name, defaultValue string, choices []string, set func(*Settings, string)) Option {
	return Option{Name: name, Kind: Combo, Default: defaultValue, Choices: choices, set: func(s *Settings, value string) error {
		set(s, value)
		return nil
	}}
}
