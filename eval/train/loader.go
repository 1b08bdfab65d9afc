package train

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/cubist-engine/cubist/eval/traindata"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// The data is streamed: an epoch takes the files in a random order, a chunk of them
// at a time, cuts the chunk's games into short runs of positions, and shuffles those.
const (
	// runLength is the most positions that stay together. The positions of a run share their work, but
	// those of a whole game are so alike that a step learns less from them.
	runLength = 8
	// chunkPlies is about 80 MB of samples.
	chunkPlies = 1 << 20
	// heldOutPlies bounds the files whose held-out games are used.
	heldOutPlies = 1 << 23
)

// chunks deals the files out for an epoch.
func (d *dataset) chunks(c *Config, epoch int) (chunks [][]dataFile) {
	count := min((d.plies*max(c.Imitate, 1)+d.chunkPlies-1)/d.chunkPlies, len(d.files))
	if count <= 1 {
		return [][]dataFile{d.files}
	}
	files := slices.Clone(d.files)
	rand.New(rand.NewPCG(c.Seed, ^uint64(epoch))).Shuffle(len(files), func(i, j int) { files[i], files[j] = files[j], files[i] })
	for i := range count {
		chunks = append(chunks, files[i*len(files)/count:(i+1)*len(files)/count])
	}
	return chunks
}

// heldOutFiles picks evenly among the files of the game that is fitted to.
func (d *dataset) heldOutFiles(c *Config) (files []dataFile) {
	own := slices.DeleteFunc(slices.Clone(d.files), func(f dataFile) bool { return f.rules != d.rules })
	for i := 0; i < len(own); i += 1 + d.plies/len(d.files)*len(own)*max(c.Imitate, 1)/heldOutPlies {
		files = append(files, own[i])
	}
	return files
}

// eachFile loads files on several threads. Each thread calls start once, for its own visit.
func eachFile(ctx context.Context, files []dataFile, threads int, start func() (visit func(i int, games *traindata.Batch) error)) error {
	var taken atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for range threads {
		group.Go(func() error {
			visit := start()
			for i := int(taken.Add(1)) - 1; i < len(files) && ctx.Err() == nil; i = int(taken.Add(1)) - 1 {
				games, err := traindata.Load(files[i].path)
				if err == nil {
					err = visit(i, games)
				}
				if err != nil {
					return err
				}
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}

// loader turns files into samples, in memory that it uses again for each chunk.
type loader struct {
	*Config
	data    *dataset
	model   model
	heldOut bool

	// loaded are the files that parts holds, so that data of one chunk is read only once.
	loaded []dataFile
	parts  []encodedFile
	runs   [][]sample
}

type encodedFile struct {
	words   []uint16
	samples []sample
	runs    [][]sample
}

// load returns the runs of some files, in order. They are valid until the next call.
func (l *loader) load(ctx context.Context, files []dataFile) ([][]sample, error) {
	if !slices.Equal(files, l.loaded) {
		l.loaded, l.parts = nil, resize(l.parts, len(files))
		if err := eachFile(ctx, files, l.Threads, func() func(int, *traindata.Batch) error {
			encode := l.model.newEncoder()
			return func(i int, games *traindata.Batch) error { return l.encode(files[i], games, encode, &l.parts[i]) }
		}); err != nil {
			return nil, err
		}
		l.loaded = files
	}
	l.runs = l.runs[:0]
	for _, part := range l.parts {
		l.runs = append(l.runs, part.runs...)
	}
	return l.runs, nil
}

func (l *loader) encode(file dataFile, games *traindata.Batch, encode encoder, part *encodedFile) error {
	part.words = part.words[:0]
	part.samples = part.samples[:0]
	part.runs = part.runs[:0]
	lastGame, runStart := -1, 0
	err := l.eachPosition(l.data, file, games, l.heldOut, func(number int, board game.Board, target func() float64) {
		s := sample{target: float32(target()), side: board.Facts().Side}
		if number != lastGame || len(part.samples)-runStart == runLength {
			s.startsRun = true
			lastGame = number
			runStart = len(part.samples)
		}
		start := len(part.words)
		part.words, s.tags = encode(board, part.words, s.startsRun)
		s.words = part.words[start:]
		part.samples = append(part.samples, s)
	})
	// The words may have moved as they grew. Pointing at their last place frees the others.
	rest, start := part.words, 0
	for i := range part.samples {
		s := &part.samples[i]
		s.words, rest = rest[:len(s.words)], rest[len(s.words):]
		if next := i + 1; next == len(part.samples) || part.samples[next].startsRun {
			part.runs, start = append(part.runs, part.samples[start:next]), next
		}
	}
	return err
}
