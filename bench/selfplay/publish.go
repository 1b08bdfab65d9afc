package selfplay

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/cubist-engine/cubist/internal/sys/chart"
	"github.com/cubist-engine/cubist/internal/sys/store"
)

// publish makes the folder agree with the state, which is the only record. So a kill
// between the two loses nothing: the next run publishes first.
func (l *loop) publish() error {
	return cmp.Or(l.publishBest(), l.plot(), l.pruneNetworks(), l.pruneGames())
}

func (l *loop) publishBest() error {
	number, ok := l.state.best()
	if !ok {
		return nil
	}
	switch digest, err := store.Digest(l.folder.best()); {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case !l.state.made(digest):
		return fmt.Errorf("%s is not a network that this loop wrote, and is never overwritten; move it away", l.folder.best())
	}
	return copyFile(l.folder.best(), l.folder.network(number))
}

func (l *loop) plot() error {
	if len(l.state.Generations) == 0 {
		return nil
	}
	const xLabel = "CPU hours"
	elo := chart.Panel{XLabel: xLabel, YLabel: "Elo against the reference", Levels: []float64{0}}
	loss := chart.Panel{XLabel: xLabel, YLabel: "Held-out loss"}
	played := chart.Panel{XLabel: xLabel, YLabel: "Million positions played"}
	promoted, positions := chart.Marks{Name: "Promoted"}, 0
	for _, g := range l.state.Generations {
		hours := g.CPUSeconds / 3600
		lead, margin := g.Reference.Elo()
		positions += g.Positions
		elo.Line = append(elo.Line, chart.Point{X: hours, Y: lead, Margin: margin})
		loss.Line = append(loss.Line, chart.Point{X: hours, Y: g.HeldOutLoss})
		played.Line = append(played.Line, chart.Point{X: hours, Y: float64(positions) / 1e6})
		if g.Promoted {
			promoted.Points = append(promoted.Points, chart.Point{X: hours, Y: lead})
		}
	}
	elo.Marks = []chart.Marks{promoted}
	return chart.Save(l.folder.plot(), elo, loss, played)
}

// pruneNetworks keeps the start, the best and the newest.
func (l *loop) pruneNetworks() (err error) {
	best, _ := l.state.best()
	for _, g := range l.state.Generations {
		if g.Number != best && g.Number != l.state.last().Number {
			err = cmp.Or(err, removeIfThere(l.folder.network(g.Number)))
		}
	}
	if !l.state.isLearning() {
		err = cmp.Or(err, removeIfThere(l.folder.candidate()))
	}
	return err
}

// generationsOnDisk is the fewest generations that the disk's limit must hold, so it bounds the size of one.
const generationsOnDisk = 8

func (l *loop) diskLimit() int64 { return int64(l.DiskMB) << 20 }

// pruneGames removes the oldest generations' games, so that the two that may be added before it runs again fit the limit.
func (l *loop) pruneGames() (err error) {
	room := l.diskLimit() - 2*l.diskLimit()/generationsOnDisk
	for _, g := range slices.Backward(l.state.Generations) {
		room -= g.Bytes
		if room < 0 {
			err = cmp.Or(err, removeGames(l.folder.games(g.Number)))
		}
	}
	return err
}

// keptGames returns the folders that a fit may learn from, the newest first.
func (l *loop) keptGames() (folders []gameFolder) {
	generations := l.state.Generations
	if l.state.isLearning() {
		generations = append(slices.Clip(generations), l.state.Learning)
	}
	for _, g := range slices.Backward(generations) {
		if dir := l.folder.games(g.Number); hasGames(dir) {
			folders = append(folders, gameFolder{path: dir, positions: g.Positions})
		}
	}
	return append(folders, l.earlier...)
}

func countPositions(folders []gameFolder) (positions int) {
	for _, folder := range folders {
		positions += folder.positions
	}
	return positions
}
