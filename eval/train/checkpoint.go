package train

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
	"os"
	"reflect"

	"github.com/cubist-engine/cubist/internal/sys/store"
)

// A checkpoint is its header, and then the parameters, Adam's two means and any average, as 32-bit floats.
var checkpointFormat = store.Format{Magic: "CubistTC", Name: "training checkpoint", Version: 1}

type checkpointHeader struct {
	Settings Settings `json:"settings"`
	// Plies tells the fit's games from others. Older checkpoints have only Positions, the number that were learnt from.
	Plies      int    `json:"plies,omitempty"`
	Positions  int    `json:"positions"`
	Parameters int    `json:"parameters"`
	Losses     []Loss `json:"losses"`
}

const checkpointSuffix = ".checkpoint"

// ErrOtherCheckpoint is the cause of an error when a fit finds a checkpoint that is not its own.
var ErrOtherCheckpoint = errors.New("it is of a fit with other settings or games; repeat those, or delete it")

// CheckpointPath returns where the fit keeps its finished epochs.
func (c *Config) CheckpointPath() string { return c.Out + checkpointSuffix }

func (t *trainer) header() checkpointHeader {
	return checkpointHeader{t.Settings, t.data.plies, t.report.Positions, len(t.model.state().weights), t.report.Losses}
}

func (t *trainer) saveCheckpoint() error {
	return checkpointFormat.Write(t.CheckpointPath(), func(w io.Writer) error {
		if err := store.WriteHeader(w, t.header()); err != nil {
			return err
		}
		return t.eachArray(func(array, stored []float32) error {
			for i := range stored {
				stored[i] = array[t.model.place(i)]
			}
			return binary.Write(w, binary.LittleEndian, stored)
		})
	})
}

// eachArray calls visit with each array of the state, and room for it in a checkpoint's order.
func (t *trainer) eachArray(visit func(array, stored []float32) error) error {
	state := t.model.state()
	stored := make([]float32, len(state.weights))
	for _, array := range [][]float32{state.weights, state.mean, state.square, t.average} {
		if array == nil {
			continue
		}
		if err := visit(array, stored); err != nil {
			return err
		}
	}
	return nil
}

// resume takes up the fit's own checkpoint, if there is one.
func (t *trainer) resume() error {
	return t.readCheckpoint(t.CheckpointPath(), func(saved checkpointHeader) error {
		t.report.Losses = saved.Losses
		if now := t.header(); !saved.hasGamesOf(now) || saved.Parameters != now.Parameters || !reflect.DeepEqual(t.unfinished, now.Settings) {
			return ErrOtherCheckpoint
		}
		return nil
	})
}

// hasGamesOf reports whether a checkpoint is of the same games as a fit. Which positions count
// as quiet changes a little from release to release, so their number need only be close.
func (h checkpointHeader) hasGamesOf(fit checkpointHeader) bool {
	if h.Plies != 0 {
		return h.Plies == fit.Plies
	}
	const tolerance = 0.1
	return math.Abs(float64(h.Positions-fit.Positions)) <= tolerance*float64(fit.Positions)
}

// Unfinished returns the settings in the fit's checkpoint, or nil if it has none.
func (c *Config) Unfinished() (*Settings, error) {
	var saved checkpointHeader
	err := checkpointFormat.Read(c.CheckpointPath(), func(r io.Reader) error {
		if err := store.ReadHeader(r, &saved); err != nil {
			return err
		}
		_, err := io.Copy(io.Discard, r)
		return err
	})
	if errors.Is(err, os.ErrNotExist) {
		return nil, nil
	}
	return &saved.Settings, err
}

// readCheckpoint reads the state from a file, if that exists and accept has no objection.
func (t *trainer) readCheckpoint(path string, accept func(checkpointHeader) error) error {
	err := checkpointFormat.Read(path, func(r io.Reader) error {
		var saved checkpointHeader
		if err := store.ReadHeader(r, &saved); err != nil {
			return err
		}
		if err := accept(saved); err != nil {
			return err
		}
		defer t.model.loaded()
		return t.eachArray(func(array, stored []float32) error {
			err := binary.Read(r, binary.LittleEndian, stored)
			for i, value := range stored {
				array[t.model.place(i)] = value
			}
			return err
		})
	})
	if errors.Is(err, os.ErrNotExist) {
		return nil
	}
	return err
}
