package selfplay

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/cubist-engine/cubist/eval/traindata"
)

// gameFolder is a folder of games, and how much it holds.
type gameFolder struct {
	path      string
	positions int
	bytes     int64
}

// add counts a batch that is in the folder.
func (f *gameFolder) add(batch *traindata.Batch, path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	const diskBlock = 4096
	f.positions += batch.Positions()
	f.bytes += (info.Size() + diskBlock - 1) / diskBlock * diskBlock
	return nil
}

// measureFolder counts the games in a folder's files, and shows visit each batch.
func measureFolder(path string, files []string, visit func(*traindata.Batch) error) (gameFolder, error) {
	folder := gameFolder{path: path}
	for _, file := range files {
		batch, err := traindata.Load(file)
		if err != nil {
			return folder, fmt.Errorf("%w; delete it to go on without its games", err)
		}
		if err := errors.Join(visit(batch), folder.add(batch, file)); err != nil {
			return folder, fmt.Errorf("%s: %w", file, err)
		}
	}
	return folder, nil
}

// pool collects the games of the generation that is being played. It is safe for concurrent use.
type pool struct {
	// mutex is held for reading while a batch is written, so that a folder never changes once it is closed.
	mutex sync.RWMutex
	// counting guards the counts of folder, and nextNumber.
	counting   sync.Mutex
	folder     gameFolder
	nextNumber int
	// maxBytes pauses self-play that has run far ahead of the learning.
	maxBytes int64
}

// pollInterval is how often the pool is looked at by those who wait for it.
const pollInterval = 20 * time.Millisecond

// openPool goes on with the games that a folder has. Batches are numbered from firstNumber, or after those.
func openPool(dir string, firstNumber int, maxBytes int64) (p *pool, err error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	files, err := traindata.Files(dir)
	if err != nil {
		return nil, err
	}
	p = &pool{nextNumber: firstNumber, maxBytes: maxBytes}
	p.folder, err = measureFolder(dir, files, func(batch *traindata.Batch) error {
		p.nextNumber = max(p.nextNumber, batch.Number+1)
		return nil
	})
	return p, err
}

// contents returns what the pool has so far, and whether that is all it may have.
func (p *pool) contents() (folder gameFolder, full bool) {
	p.counting.Lock()
	defer p.counting.Unlock()
	return p.folder, p.folder.bytes >= p.maxBytes
}

// next returns the number of a batch to play, once there is room for it.
func (p *pool) next(ctx context.Context) (number int, ok bool) {
	for _, full := p.contents(); full; _, full = p.contents() {
		if pause(ctx) != nil {
			return 0, false
		}
	}
	p.counting.Lock()
	defer p.counting.Unlock()
	p.nextNumber++
	return p.nextNumber - 1, ctx.Err() == nil
}

func (p *pool) save(batch *traindata.Batch) error {
	p.mutex.RLock()
	defer p.mutex.RUnlock()
	dir := p.folder.path
	if err := batch.Save(dir); err != nil {
		return err
	}
	p.counting.Lock()
	defer p.counting.Unlock()
	return p.folder.add(batch, traindata.Path(dir, batch.Number))
}

// close ends a generation. It gives record the finished folder and the number of the next
// batch, and unless that fails, later batches go into another folder.
func (p *pool) close(nextDir string, record func(finished gameFolder, nextNumber int) error) error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.counting.Lock()
	defer p.counting.Unlock()
	if err := os.MkdirAll(nextDir, 0o755); err != nil {
		return err
	}
	if err := record(p.folder, p.nextNumber); err != nil {
		return err
	}
	p.folder = gameFolder{path: nextDir}
	return nil
}

// pause waits for pollInterval, or until ctx ends.
func pause(ctx context.Context) error {
	select {
	case <-ctx.Done():
	case <-time.After(pollInterval):
	}
	return ctx.Err()
}
