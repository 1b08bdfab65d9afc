package queue

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/cubist-engine/cubist/internal/sys/plain"
	"github.com/cubist-engine/cubist/internal/sys/store"
)

// Job is work to distribute.
type Job struct {
	// Kind and Spec, as JSON, are what a worker needs for every batch.
	Kind string
	Spec any
	// Files are those that Spec names by their digests.
	Files [][]byte
	// Output is the file or folder that the results go to, and Identity all that determines them. A job
	// with the same two as a killed one resumes from what that left on the server. An embedded server
	// keeps its state beside Output.
	Output, Identity string
	// Batches passes the batches to yield, by rising number, until it returns false.
	Batches func(ctx context.Context, yield func(*Batch) bool) error
	// Log receives messages about workers, the server and failures. Calls never overlap.
	Log func(string)
}

// Batch is one piece of a job. Calls of its functions never overlap.
type Batch struct {
	Number int
	// Name is for messages.
	Name string
	// Request is sent to the worker. It names File, if there is one, by its digest.
	Request, File []byte
	// Check validates a result, and returns the function that saves it. That is called once for each
	// batch, and an error from it ends the job.
	Check func(result []byte) (save func() error, err error)
	// SetAside, if set, is called instead of saving when the batch keeps failing.
	SetAside func() error

	// failures identifies the failed results, so that one that is delivered again counts once.
	failures []string
}

const (
	// A batch is set aside after maxFailures, and the job ends after maxAsideInARow such batches.
	maxFailures, maxAsideInARow = 3, 10
	// spareBatches wait in the queue, beyond one for each that is being played.
	spareBatches = 8
)

// coordinator is a job in progress. One goroutine owns it.
type coordinator struct {
	Job
	*jobStore
	// open has the batches that are produced and not yet saved. It holds at most window of them.
	open   map[int]*Batch
	window int
	// nextNumber is above every batch number produced so far. A result that a killed run left waits in
	// early until its batch is produced again.
	nextNumber int
	early      map[int]jetstream.Msg
	// aside has the reasons for the batches that were set aside.
	aside       []error
	asideInARow int
}

// Coordinate runs a job until each batch is saved or set aside. It returns an error if any is set aside.
func Coordinate(ctx context.Context, link Link, job Job) error {
	if err := link.check(); err != nil {
		return err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	job.Log = serialized(job.Log)
	conn, disconnect, err := job.connect(&link, cancel)
	if err != nil {
		return err
	}
	defer disconnect()
	s, err := openJobStore(ctx, conn, &job, cmp.Or(link.Lease, defaultLease))
	if err != nil {
		return err
	}
	defer s.close()
	c := &coordinator{Job: job, jobStore: s, open: map[int]*Batch{}, early: map[int]jetstream.Msg{}, window: spareBatches}
	return c.run(ctx)
}

// serialized makes a log function safe for concurrent use. It may be nil.
func serialized(log func(string)) func(string) {
	var mutex sync.Mutex
	return func(text string) {
		mutex.Lock()
		defer mutex.Unlock()
		if log != nil {
			log(text)
		}
	}
}

func (j *Job) connect(link *Link, onClosed func(error)) (conn *nats.Conn, disconnect func(), err error) {
	if link.Listen == "" {
		conn, err = link.dial(j.Log, onClosed)
		return conn, conn.Close, err
	}
	dir := ""
	if j.Output != "" {
		dir = filepath.Clean(j.Output) + ".nats"
	}
	server, err := link.embed(dir)
	if err != nil {
		return nil, nil, err
	}
	if conn, err = server.dial(link.Token); err != nil {
		server.close()
		return nil, nil, err
	}
	j.Log("waiting for workers at " + server.url())
	return conn, func() { conn.Close(); server.close() }, nil
}

func (j *Job) id() jobID {
	host, _ := os.Hostname() // the path and the identity are enough without it
	output, err := filepath.Abs(j.Output)
	if j.Output == "" || err != nil {
		output = rand.Text()
	}
	return jobID(store.DigestOf(fmt.Appendf(nil, "%q %q %q %q", host, output, j.Kind, j.Identity))[:16])
}

func (c *coordinator) run(ctx context.Context) (err error) {
	var goroutines sync.WaitGroup
	defer goroutines.Wait()
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	produced := make(chan *Batch)
	results := make(chan jetstream.Msg, resultsPerFetch)
	goroutines.Go(func() { c.consumeResults(ctx, results) })
	goroutines.Go(func() { c.produce(ctx, produced, cancel) })
	windowTicker := time.NewTicker(retryInterval)
	restoreTicker := time.NewTicker(min(c.lease/2, requestTimeout))
	defer windowTicker.Stop()
	defer restoreTicker.Stop()
	for producing := true; err == nil && (producing || len(c.open) > 0); {
		next := produced
		if !producing || len(c.open) >= c.window {
			next = nil
		}
		select {
		case batch, more := <-next:
			producing = more
			if more {
				err = c.add(ctx, batch)
			}
		case result := <-results:
			err = c.receive(ctx, result)
		case <-windowTicker.C:
			if slots, known := c.slotCount(ctx); known {
				c.window = 2*slots + spareBatches
			}
		case <-restoreTicker.C:
			c.restore(ctx, c.open)
		case <-ctx.Done():
			err = context.Cause(ctx)
		}
	}
	if err == nil && len(c.aside) > 0 {
		err = fmt.Errorf("these kept failing, and a resumed run tries them again:\n%w", errors.Join(c.aside...))
	}
	return err
}

func (c *coordinator) produce(ctx context.Context, produced chan<- *Batch, fail func(error)) {
	err := c.Batches(ctx, func(b *Batch) bool {
		select {
		case produced <- b:
		case <-ctx.Done():
		}
		return ctx.Err() == nil
	})
	if err = cmp.Or(err, ctx.Err()); err != nil {
		fail(err)
		return
	}
	close(produced)
}

func (c *coordinator) add(ctx context.Context, b *Batch) error {
	c.open[b.Number], c.nextNumber = b, b.Number+1
	if result := c.early[b.Number]; result != nil {
		return c.receive(ctx, result)
	}
	if c.inherited[b.Number] {
		_ = c.upload(ctx, b.File) // the server may have lost only the file; if this fails, restore says why
	} else {
		c.publish(ctx, b)
	}
	return nil
}

// receive acknowledges a result only once it is saved. A duplicate finds its batch no longer open, so
// each batch counts once.
func (c *coordinator) receive(ctx context.Context, result jetstream.Msg) (err error) {
	number := numberOf(result.Subject())
	if number >= c.nextNumber {
		c.early[number] = result
		return nil
	}
	delete(c.early, number)
	if b := c.open[number]; b != nil {
		err = c.checkResult(ctx, b, result)
	}
	if err == nil {
		_ = result.Ack() // if this is lost, the result comes again
	}
	return err
}

func (c *coordinator) checkResult(ctx context.Context, b *Batch, result jetstream.Msg) error {
	id := messageID(result)
	if slices.Contains(b.failures, id) {
		return nil
	}
	failure := result.Headers().Get(failureHeader)
	if failure == "" {
		save, err := b.Check(result.Data())
		if err == nil {
			delete(c.open, b.Number)
			c.asideInARow = 0
			return save()
		}
		failure = "its result is refused: " + err.Error()
	}
	reason := fmt.Sprintf("%s, on %s: %s", b.Name, plain.OneLine(result.Headers().Get(workerHeader)), plain.OneLine(failure))
	b.failures = append(b.failures, id)
	if len(b.failures) < maxFailures {
		c.Log(reason + "; it is handed out again")
		c.publish(ctx, b)
		return nil
	}
	c.Log(reason + "; it is set aside")
	delete(c.open, b.Number)
	c.aside = append(c.aside, errors.New(reason))
	c.asideInARow++
	if c.asideInARow == maxAsideInARow {
		return fmt.Errorf("%d batches in a row were set aside; the last is %s", maxAsideInARow, reason)
	}
	if b.SetAside == nil {
		return nil
	}
	return b.SetAside()
}

// messageID is the same for each delivery of a message. It has the time too, since a stream that is made again reuses numbers.
func messageID(m jetstream.Msg) string {
	metadata, err := m.Metadata()
	if err != nil {
		return rand.Text()
	}
	return fmt.Sprint(metadata.Sequence.Stream, "/", metadata.Timestamp.UnixNano())
}
