package pgn

import (
	"errors"
	"runtime"
	"slices"
)

// Pipeline gives what its [Reader] would, in the same order, but plays the games on every core.
// The goroutine that calls Next reads ahead, and cuts the text into games.
type Pipeline[T any] struct {
	reader  *Reader
	prepare func(*Record) T
	// queue holds the batches that have been started, oldest first. Of the oldest, some games have been given.
	queue []*batch[T]
	given int
	ended bool
}

// batch is as many games as are worth a goroutine.
type batch[T any] struct {
	games []pendingGame[T]
	done  chan struct{}
}

type pendingGame[T any] struct {
	raw      rawGame
	record   *Record
	prepared T
	err      error
}

// batchText is how many bytes of games fill a batch.
const batchText = 1 << 14

// NewPipeline takes over a reader. Any work on a game that needs no other game can go in prepare, which runs on every core too.
func NewPipeline[T any](r *Reader, prepare func(*Record) T) *Pipeline[T] {
	return &Pipeline[T]{reader: r, prepare: prepare}
}

// Next is [Reader.Next], and also returns what was prepared from the game.
func (p *Pipeline[T]) Next() (*Record, T, error) {
	if len(p.queue) == 0 {
		for range runtime.GOMAXPROCS(0) + 1 {
			p.start(&batch[T]{done: make(chan struct{}, 1)})
		}
		<-p.queue[0].done
	}
	if oldest := p.queue[0]; p.given == len(oldest.games) {
		p.queue, p.given = p.queue[1:], 0
		p.start(oldest)
		<-p.queue[0].done
	}
	g := &p.queue[0].games[p.given]
	if !isFinal(g.err) {
		p.given++
	}
	return g.record, g.prepared, g.err
}

func isFinal(err error) bool { return err != nil && !errors.As(err, new(*GameError)) }

// start fills a batch, in the room of the games that it last held, and has it played.
func (p *Pipeline[T]) start(b *batch[T]) {
	if p.ended {
		return
	}
	b.games = b.games[:0]
	for size := 0; size < batchText && !p.ended; {
		b.games = slices.Grow(b.games, 1)[:len(b.games)+1]
		g := &b.games[len(b.games)-1]
		*g = pendingGame[T]{raw: g.raw}
		g.err = p.reader.readRaw(&g.raw)
		size += g.raw.to - g.raw.from + 1
		p.ended = isFinal(g.err)
	}
	clear(b.games[len(b.games):cap(b.games)]) // They would keep old text in memory.
	p.queue = append(p.queue, b)
	go p.play(b)
}

func (p *Pipeline[T]) play(b *batch[T]) {
	for i := range b.games {
		g := &b.games[i]
		if g.err == nil {
			g.record, g.err = p.reader.play(&g.raw)
		}
		if g.err == nil {
			g.prepared = p.prepare(g.record)
		}
	}
	b.done <- struct{}{}
}
