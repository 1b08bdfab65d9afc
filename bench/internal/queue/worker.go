package queue

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/cubist-engine/cubist/internal/sys/plain"
)

// Runner plays the batches of one job. Slots are numbered from 0 to the worker's concurrency, and each
// plays one batch at a time.
type Runner interface {
	Play(ctx context.Context, slot int, request []byte) (result []byte, err error)
	Close()
}

// JobInfo is a job as a worker sees it. It comes from the network, so all of it must be validated.
type JobInfo struct {
	Kind  string
	Spec  []byte
	Files *Files
}

// Worker takes jobs one at a time, the oldest first.
type Worker struct {
	Name        string
	Concurrency int
	// NewRunner returns the runner for a job, which lasts as long as ctx. An error declines the job.
	NewRunner func(ctx context.Context, job JobInfo) (Runner, error)
	// Log receives messages about jobs, the server and failures. Calls never overlap.
	Log func(string)
}

const (
	// pollInterval is how often an idle worker looks for a job, and watchInterval how often a busy one
	// checks that its job has not expired.
	pollInterval, watchInterval = 500 * time.Millisecond, 10 * time.Second
	// declineDuration is how long a declined job is skipped. The cause may be fixed by then.
	declineDuration = time.Minute
	// maxDeliveries is how many leases on a batch may expire before that counts as a failure.
	maxDeliveries = 4
	// maxBackoff is the longest that a slot waits after failures, which leaves the batches to healthy workers.
	maxBackoff = 30 * time.Second
)

type worker struct {
	Worker
	conn   *nats.Conn
	js     jetstream.JetStream
	errors *errorLog
	// declined has the time at which each job was last declined.
	declined map[jobID]time.Time
}

// Work serves jobs until ctx ends, or the server refuses it. It waits for a server that is not there.
func Work(ctx context.Context, link Link, config Worker) (err error) {
	if err := link.check(); err != nil {
		return err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	w := &worker{Worker: config, declined: map[jobID]time.Time{}}
	w.Log, w.Name = serialized(w.Log), plain.OneLine(w.Name)
	w.conn, err = link.dial(w.Log, cancel)
	if isUnavailable(err) {
		w.Log(err.Error() + "; waiting for it")
	}
	for isUnavailable(err) {
		if !sleep(ctx, retryInterval) {
			return ctx.Err()
		}
		w.conn, err = link.dial(w.Log, cancel)
	}
	if err != nil {
		return err
	}
	defer w.conn.Close()
	if w.js, err = jetstream.New(w.conn, jetstream.WithDefaultTimeout(requestTimeout)); err != nil {
		return err
	}
	w.errors = newErrorLog(w.conn, func(text string) { w.Log(w.Name + " " + text) })
	w.Log("connected, and waiting for a job")
	for w.poll(ctx); sleep(ctx, pollInterval); {
		w.poll(ctx)
	}
	return context.Cause(ctx)
}

// poll serves the oldest job that it can, if there is one.
func (w *worker) poll(ctx context.Context) {
	if !w.conn.IsConnected() {
		return
	}
	jobs, err := w.js.KeyValue(ctx, jobsBucket)
	var records map[jobID]*jobRecord
	if err == nil {
		records, err = readJobRecords(ctx, jobs)
	}
	if err != nil {
		// There is no bucket until the first coordinator makes it.
		if !errors.Is(err, jetstream.ErrBucketNotFound) {
			w.errors.report(ctx, "look for jobs", explain(err))
		}
		return
	}
	maps.DeleteFunc(w.declined, func(id jobID, _ time.Time) bool { return records[id] == nil })
	for _, id := range slices.SortedFunc(maps.Keys(records), func(a, b jobID) int { return records[a].Since.Compare(records[b].Since) }) {
		if time.Since(w.declined[id]) < declineDuration {
			continue
		}
		err := w.serve(ctx, jobs, id, records[id])
		if err == nil {
			return
		}
		if w.declined[id].IsZero() {
			w.notify(id, fmt.Sprintf("declines job %s: %v", id, err))
		}
		w.declined[id] = time.Now()
	}
}

func readJobRecords(ctx context.Context, jobs jetstream.KeyValue) (map[jobID]*jobRecord, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	keys, err := jobs.Keys(ctx)
	if err != nil && !errors.Is(err, jetstream.ErrNoKeysFound) {
		return nil, err
	}
	records := map[jobID]*jobRecord{}
	for _, key := range keys {
		entry, err := jobs.Get(ctx, key)
		if errors.Is(err, jetstream.ErrKeyNotFound) {
			continue // the job has just ended
		} else if err != nil {
			return nil, err
		}
		record := &jobRecord{}
		if json.Unmarshal(entry.Value(), record) != nil {
			record.Version = 0
		}
		records[jobID(key)] = record
	}
	return records, nil
}

// notify logs a message here, and at the job's coordinator if it is connected.
func (w *worker) notify(id jobID, text string) {
	text = plain.OneLine(w.Name + " " + text)
	w.Log(text)
	_ = w.conn.Publish(id.logSubject(), []byte(text))
}

// serve plays a job's batches until it ends. An error is the reason for declining it.
func (w *worker) serve(ctx context.Context, jobs jetstream.KeyValue, id jobID, record *jobRecord) error {
	if record.Version != wireVersion {
		return fmt.Errorf("it is posted in version %d of the protocol, and this Cubist speaks %d", record.Version, wireVersion)
	}
	ctx, end := context.WithCancel(ctx)
	defer end()
	ended, err := w.conn.Subscribe(id.endSubject(), func(*nats.Msg) { end() })
	if err != nil {
		return err
	}
	defer func() { _ = ended.Unsubscribe() }() // it fails only if the connection has ended
	go func() {
		for ctx.Err() == nil && isListed(ctx, w.js, jobs, id) {
			sleep(ctx, watchInterval)
		}
		end()
	}()
	files := &Files{js: w.js, id: id}
	defer files.remove()
	runner, err := w.NewRunner(ctx, JobInfo{record.Kind, record.Spec, files})
	if err != nil {
		if ctx.Err() != nil {
			return nil
		}
		return err
	}
	defer runner.Close()
	w.notify(id, fmt.Sprintf("joins job %s, to play %d at once", id, w.Concurrency))
	w.runSlots(ctx, id, max(record.Lease, minLease), runner)
	w.notify(id, fmt.Sprintf("leaves job %s", id))
	_ = w.conn.FlushTimeout(retryInterval) // so that its last messages are sent before it exits
	return nil
}

// isListed reports whether a job still has its record. It assumes so while the server is unreachable.
func isListed(ctx context.Context, js jetstream.JetStream, jobs jetstream.KeyValue, id jobID) bool {
	if _, err := js.KeyValue(ctx, jobsBucket); errors.Is(err, jetstream.ErrBucketNotFound) {
		return false
	}
	_, err := jobs.Get(ctx, string(id))
	return !errors.Is(err, jetstream.ErrKeyNotFound)
}
