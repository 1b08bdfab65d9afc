package train

import (
	"context"
	"fmt"
	"slices"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/eval"
	"github.com/cubist-engine/cubist/eval/internal/evalfile"
	"github.com/cubist-engine/cubist/eval/traindata"
)

// dataset is what a first, quick reading of the games finds.
type dataset struct {
	// rules are those of the first file.
	rules engine.Rules
	files []dataFile
	plies int
	// chunkPlies is the constant of that name, except in tests.
	chunkPlies int
	outcomes   map[engine.Rules]*outcomes
	scales     map[engine.Rules]float64
}

type dataFile struct {
	path  string
	rules engine.Rules
}

// eachBatch reads the batches under some paths, until visit returns false.
func eachBatch(ctx context.Context, paths []string, visit func(path string, batch *traindata.Batch) (more bool, err error)) error {
	for _, path := range paths {
		files, err := traindata.Files(path)
		if err != nil {
			return err
		}
		if len(files) == 0 {
			return fmt.Errorf("%s holds no games; cubist train generate makes them", path)
		}
		for _, file := range files {
			batch, err := traindata.Load(file)
			if err != nil {
				return err
			}
			if more, err := visit(file, batch); err != nil {
				return fmt.Errorf("%s: %w", file, err)
			} else if !more || ctx.Err() != nil {
				return ctx.Err()
			}
		}
	}
	return nil
}

func survey(ctx context.Context, paths []string, limit int) (*dataset, error) {
	d := &dataset{chunkPlies: chunkPlies, outcomes: map[engine.Rules]*outcomes{}, scales: map[engine.Rules]float64{}}
	err := eachBatch(ctx, paths, func(path string, batch *traindata.Batch) (bool, error) {
		start, err := engine.NewGame(batch.Recipe.Rules, "")
		if err != nil {
			return false, err
		}
		// A shuffled start makes no other game.
		rules := start.Rules()
		for _, o := range engine.Options() {
			if plain := rules.With(o.Name, ""); rules.ShuffledStart(0) != "" && plain.ShuffledStart(0) == "" {
				rules = plain
			}
		}
		if d.outcomes[rules] == nil {
			d.outcomes[rules] = &outcomes{}
		}
		d.files = append(d.files, dataFile{path, rules})
		for _, g := range batch.Games {
			d.plies += len(g.Moves)
		}
		return limit == 0 || d.plies < limit, d.outcomes[rules].add(batch)
	})
	if err != nil {
		return nil, err
	}
	d.rules = d.files[0].rules
	for rules, o := range d.outcomes {
		d.scales[rules] = o.scale()
	}
	return d, nil
}

// setScale replaces the scale of the game that is fitted to. Those of other games keep their ratios to it.
func (d *dataset) setScale(scale float64) {
	measured := d.scales[d.rules]
	for rules := range d.scales {
		d.scales[rules] = d.scales[rules] / measured * scale
	}
}

// canLend reports whether games or weights of some rules can serve a fit to others.
func (c *Config) canLend(lender, borrower engine.Rules) bool {
	if lender == borrower {
		return true
	}
	if c.Kind == eval.Classical {
		return lender.Variant == borrower.Variant
	}
	mine, errMine := evalfile.Layout(lender, "")
	theirs, errTheirs := evalfile.Layout(borrower, "")
	return errMine == nil && errTheirs == nil && mine.Name == theirs.Name && slices.EqualFunc(mine.Perspectives, theirs.Perspectives, slices.Equal)
}
