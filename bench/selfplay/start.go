package selfplay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/eval"
	"github.com/cubist-engine/cubist/eval/train"
	"github.com/cubist-engine/cubist/eval/traindata"
	"github.com/cubist-engine/cubist/internal/sys/store"
)

// origin is the networks that a loop starts with. Either may be nil.
type origin struct{ from, reference *eval.File }

// openState reads the folder's state, or makes a first one. It writes nothing.
func (l *loop) openState() error {
	saved, err := loadState(l.folder.state())
	if errors.Is(err, fs.ErrNotExist) {
		err = l.folder.checkEmpty()
	}
	if err != nil {
		return err
	}
	// A folder that was left before its start was ready has nothing to keep.
	resumes := saved != nil && saved.Stage != startStage
	rules := l.Rules
	if resumes && rules == (engine.Rules{}) {
		rules = saved.Rules
	}
	start, err := engine.NewGame(rules, "")
	if err != nil {
		return err
	}
	if l.recipe, err = newRecipe(start); err != nil {
		return err
	}
	l.state = &loopState{Rules: start.Rules(), Seed: l.Seed, Stage: startStage}
	if resumes && saved.Rules != l.state.Rules {
		return fmt.Errorf("%s is a loop for other rules; leave the rules out to go on with it, or name another folder", l.Dir)
	}
	if l.origin.from, l.state.From, err = openNetwork(l.From, start); err != nil {
		return err
	}
	if l.origin.reference, l.state.Reference, err = openNetwork(l.Reference, start); err != nil {
		return err
	}
	if resumes {
		asked := l.state
		l.state = saved
		if saved.Stage == fitStage && !hasGames(l.folder.games(saved.Learning.Number)) {
			// The folder was copied without its games, so this generation plays again.
			saved.Stage, saved.Learning = playStage, Generation{}
		}
		return l.checkResumes(asked)
	}
	l.state.Seed = cmp.Or(l.Seed, rand.Uint64N(maxSeed))
	l.origin.from = cmp.Or(l.origin.from, eval.BuiltInNetwork(start))
	l.origin.reference = cmp.Or(l.origin.reference, l.origin.from)
	return nil
}

// maxSeed keeps a seed exact in programs that read JSON numbers as floats.
const maxSeed = 1 << 53

// openNetwork returns a network and its SHA-256, or neither if the path is empty.
func openNetwork(path string, start *engine.Game) (file *eval.File, digest string, err error) {
	if path == "" {
		return nil, "", nil
	}
	if file, err = eval.Open(path); err != nil {
		return nil, "", err
	}
	if err := (eval.Model{Kind: eval.Network, File: file}).CheckFor(start); err != nil {
		return nil, "", err
	}
	digest, err = store.Digest(path)
	return file, digest, err
}

// checkResumes refuses to go on if that would ignore what was asked for.
func (l *loop) checkResumes(asked *loopState) error {
	const remedy = "leave it out to go on, or name another folder"
	switch saved := l.state; {
	case asked.From != "" && asked.From != saved.From && !saved.made(asked.From):
		return fmt.Errorf("the loop in %s did not start from %s; %s", l.Dir, l.From, remedy)
	case asked.Reference != "" && asked.Reference != saved.Reference:
		return fmt.Errorf("the loop in %s has another reference than %s; %s", l.Dir, l.Reference, remedy)
	case asked.Seed != 0 && asked.Seed != saved.Seed:
		return fmt.Errorf("the loop in %s has the seed %d, not %d; %s", l.Dir, saved.Seed, asked.Seed, remedy)
	}
	return nil
}

// checkWidth refuses a width that the first fit would refuse.
func (l *loop) checkWidth() error {
	if l.Width == 0 {
		return nil
	}
	parent := l.origin.from
	if l.state.Stage != startStage {
		var err error
		if parent, err = l.parent(); err != nil {
			return err
		}
	}
	if parent != nil && parent.Width() > l.Width {
		return fmt.Errorf("the loop's network is %d wide, and cannot be narrowed to %d", parent.Width(), l.Width)
	}
	return l.recipe.shape.CheckWidth(l.Width)
}

// measureEarlierGames counts the games that the window starts with.
func (l *loop) measureEarlierGames(ctx context.Context) error {
	for _, dir := range l.EarlierGames {
		files, err := traindata.FilesToRead(dir)
		if err != nil {
			return err
		}
		folder, err := measureFolder(dir, files, func(batch *traindata.Batch) error {
			if !train.CanLearnFrom(l.state.Rules, batch.Recipe.Rules) {
				return errors.New("it is of another game than the loop's")
			}
			return ctx.Err()
		})
		if err != nil {
			return err
		}
		if folder.positions == 0 {
			return fmt.Errorf("%s holds no games", dir)
		}
		l.earlier = append(l.earlier, folder)
	}
	return nil
}

// start copies the first networks into the folder, so that it needs nothing from outside.
func (l *loop) start(ctx context.Context) error {
	// The state comes first, since it is what marks the folder as a loop's.
	if err := cmp.Or(l.saveState(), os.MkdirAll(l.folder.networks(), 0o755), removeIfThere(l.folder.reference())); err != nil {
		return err
	}
	if reference := l.origin.reference; reference != nil {
		if err := reference.Save(l.folder.reference()); err != nil {
			return err
		}
	}
	if from := l.origin.from; from != nil {
		if err := from.Save(l.folder.candidate()); err != nil {
			return err
		}
		digest, err := l.keepCandidate(ctx, 0, !from.IsNormalised())
		if err != nil {
			return err
		}
		l.state.Start = digest
	}
	l.state.Stage = playStage
	return l.saveState()
}
