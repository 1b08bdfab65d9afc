package train

import (
	"context"
	"fmt"
	"slices"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/eval"
	"github.com/cubist-engine/cubist/eval/internal/evalfile"
	"github.com/cubist-engine/cubist/eval/traindata"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// dataset is what a first, quick reading of the games finds.
type dataset struct {
	// rules are those of the first file.
	rules engine.Rules
	files []dataFile
	// positions is those of the plies that are learnt from.
	plies, positions int
	// chunkPlies is the constant of that name, except in tests.
	chunkPlies int
	outcomes   map[engine.Rules]*outcomes
	scales     map[engine.Rules]float64
}

type dataFile struct {
	path  string
	rules engine.Rules
}

// listFiles returns the files of games under some paths.
func listFiles(paths []string) (all []dataFile, err error) {
	for _, path := range paths {
		files, err := traindata.FilesToRead(path)
		if err != nil {
			return nil, err
		}
		if len(files) == 0 {
			return nil, fmt.Errorf("%s holds no games; cubist train generate makes them", path)
		}
		for _, file := range files {
			all = append(all, dataFile{path: file})
		}
	}
	return all, nil
}

// plainRules returns the rules that some games teach. A shuffled start makes no other game.
func plainRules(played engine.Rules) (engine.Rules, error) {
	start, err := engine.NewGame(played, "")
	if err != nil {
		return played, err
	}
	rules := start.Rules()
	for _, o := range engine.Options() {
		if plain := rules.With(o.Name, ""); rules.ShuffledStart(0) != "" && plain.ShuffledStart(0) == "" {
			rules = plain
		}
	}
	return rules, nil
}

// fileSummary is what one file adds to a dataset.
type fileSummary struct {
	file             dataFile
	plies, positions int
	outcomes         outcomes
}

// surveyFiles is how many files are read at once, and so at most how many are read beyond a limit on positions.
const surveyFiles = 128

// survey reads the games once, and checks every move on the way.
func (c *Config) survey(ctx context.Context) (*dataset, error) {
	files, err := listFiles(c.Data)
	if err != nil {
		return nil, err
	}
	first, err := traindata.Load(files[0].path)
	if err != nil {
		return nil, err
	}
	d := &dataset{chunkPlies: chunkPlies, outcomes: map[engine.Rules]*outcomes{}, scales: map[engine.Rules]float64{}}
	if d.rules, err = plainRules(first.Recipe.Rules); err != nil {
		return nil, fmt.Errorf("%s: %w", files[0].path, err)
	}
	wantsMore := func() bool { return c.MostPositions == 0 || d.plies < c.MostPositions }
	for some := range slices.Chunk(files, surveyFiles) {
		if !wantsMore() {
			break
		}
		summaries := make([]fileSummary, len(some))
		if err := eachFile(ctx, some, c.Threads, func() func(int, *traindata.Batch) error {
			return func(i int, games *traindata.Batch) error { return c.summarise(d, some[i].path, games, &summaries[i]) }
		}); err != nil {
			return nil, err
		}
		for i := 0; i < len(summaries) && wantsMore(); i++ {
			d.add(&summaries[i])
		}
	}
	for rules, o := range d.outcomes {
		d.scales[rules] = o.scale()
	}
	return d, nil
}

func (c *Config) summarise(d *dataset, path string, games *traindata.Batch, summary *fileSummary) error {
	rules, err := plainRules(games.Recipe.Rules)
	if err == nil {
		err = summary.outcomes.add(games)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	summary.file = dataFile{path, rules}
	for _, g := range games.Games {
		summary.plies += len(g.Moves)
	}
	return c.eachPosition(d, summary.file, games, false, func(int, game.Board, func() float64) { summary.positions++ })
}

func (d *dataset) add(summary *fileSummary) {
	rules := summary.file.rules
	if d.outcomes[rules] == nil {
		d.outcomes[rules] = &outcomes{}
	}
	d.outcomes[rules].merge(&summary.outcomes)
	d.files = append(d.files, summary.file)
	d.plies += summary.plies
	d.positions += summary.positions
}

// setScale replaces the scale of the game that is fitted to. Those of other games keep their ratios to it.
func (d *dataset) setScale(scale float64) {
	measured := d.scales[d.rules]
	for rules := range d.scales {
		d.scales[rules] = d.scales[rules] / measured * scale
	}
}

// CanLearnFrom reports whether a network for some rules can be fitted to games of others.
func CanLearnFrom(network, games engine.Rules) bool {
	if network == games {
		return true
	}
	mine, errMine := evalfile.Layout(network, "")
	theirs, errTheirs := evalfile.Layout(games, "")
	return errMine == nil && errTheirs == nil && mine.Name == theirs.Name && slices.EqualFunc(mine.Perspectives, theirs.Perspectives, slices.Equal)
}

// canStartFrom reports whether weights that were fitted under some rules can start a fit to others.
// A side counts squares from its own corner, so its weights mean much the same on every board of a game.
func (c *Config) canStartFrom(lender, borrower engine.Rules) bool {
	return lender.Variant == borrower.Variant || c.Kind == eval.Network && CanLearnFrom(borrower, lender)
}

// canLend reports whether games of some rules can serve a fit to others.
func (c *Config) canLend(lender, borrower engine.Rules) bool {
	if c.Kind == eval.Classical {
		return lender.Variant == borrower.Variant
	}
	return CanLearnFrom(borrower, lender)
}
