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

// jobStore is a job's state on the server: its record, stream, consumers and object store. Once it is
// open, no failure to reach the server is fatal: restore recreates whatever was lost.
type jobStore struct {
	id     jobID
	conn   *nats.Conn
	js     jetstream.JetStream
	lease  time.Duration
	record []byte
	files  [][]byte
	log    func(string)
	errors *errorLog
	streams
	// inherited has the batches that were on the server before this run.
	inherited map[int]bool
	// uploaded has the digests of the files that are known to be in the object store.
	uploaded map[string]bool
}

// resultsPerFetch is the most results that one pull request asks for.
const resultsPerFetch = 256

func openJobStore(ctx context.Context, conn *nats.Conn, job *Job, lease time.Duration) (s *jobStore, err error) {
	s = &jobStore{id: job.id(), conn: conn, lease: lease, files: job.Files, log: job.Log}
	s.errors = newErrorLog(conn, func(text string) { s.log("the coordinator " + text) })
	record := jobRecord{Version: wireVersion, Kind: job.Kind, Since: time.Now(), Lease: lease}
	if record.Spec, err = json.Marshal(job.Spec); err != nil {
		return nil, err
	}
	if s.record, err = json.Marshal(record); err != nil {
		return nil, err
	}
	if s.js, err = jetstream.New(conn, jetstream.WithDefaultTimeout(requestTimeout)); err != nil {
		return nil, err
	}
	if _, err := conn.Subscribe(s.id.logSubject(), func(m *nats.Msg) { s.log(plain.OneLine(string(m.Data))) }); err != nil {
		return nil, err
	}
	// A new consumer gets at once the results that a killed run fetched and did not save. There is usually
	// no old one to delete.
	_ = s.js.DeleteConsumer(ctx, s.id.name(), resultQueue)
	if err = s.create(ctx); err == nil {
		s.inherited, err = s.storedBatches(ctx)
	}
	if err == nil {
		err = s.announce(ctx)
	}
	if err != nil {
		if ctx.Err() == nil {
			_ = s.deleteStreams(ctx) // they would hold on to the account's quota; the first error is the one to report
		}
		return nil, fmt.Errorf("setting the job up on the server: %w", explain(err))
	}
	return s, nil
}

// announce uploads the job's files, and writes or renews its record.
func (s *jobStore) announce(ctx context.Context) error {
	for _, file := range s.files {
		if err := s.upload(ctx, file); err != nil {
			return err
		}
	}
	_, err := s.jobs.Put(ctx, string(s.id), s.record)
	return err
}

// publish queues a batch without waiting for the server's acknowledgement. If that
// fails, restore publishes it again and logs why.
func (s *jobStore) publish(ctx context.Context, b *Batch) {
	if s.conn.IsConnected() && s.upload(ctx, b.File) == nil {
		_ = s.conn.Publish(s.id.subject(workQueue, b.Number), b.Request)
	}
}

// storedBatches returns the numbers of the batches that are waiting, being played or finished.
func (s *jobStore) storedBatches(ctx context.Context) (map[int]bool, error) {
	info, err := s.stream.Info(ctx, jetstream.WithSubjectFilter(s.id.wildcard("*")))
	if err != nil {
		return nil, err
	}
	numbers := map[int]bool{}
	for subject := range info.State.Subjects {
		numbers[numberOf(subject)] = true
	}
	return numbers, nil
}

// restore renews the job's record, and puts back whatever the server lacks.
func (s *jobStore) restore(ctx context.Context, open map[int]*Batch) {
	if !s.conn.IsConnected() {
		return
	}
	if !s.isIntact(ctx) {
		if err := s.create(ctx); err != nil {
			s.errors.report(ctx, "set the job up on the server again", err)
			return
		}
	}
	s.errors.report(ctx, "delete old files from the server", s.deleteUnusedFiles(ctx, open))
	s.errors.report(ctx, "check the job's queues", errors.Join(s.deleteStranded(ctx, workQueue), s.deleteStranded(ctx, resultQueue)))
	s.errors.report(ctx, "announce the job", s.announce(ctx))
	s.errors.report(ctx, "queue batches", s.republish(ctx, open))
}

// isIntact reports whether the server has the job's stream, consumers, bucket and object store.
func (s *jobStore) isIntact(ctx context.Context) bool {
	_, requestsErr := s.requests.Info(ctx)
	_, resultsErr := s.js.Consumer(ctx, s.id.name(), resultQueue)
	_, jobsErr := s.js.KeyValue(ctx, jobsBucket)
	_, objectsErr := s.js.ObjectStore(ctx, s.id.name())
	return errors.Join(requestsErr, resultsErr, jobsErr, objectsErr) == nil
}

// republish makes sure that the server has each open batch, and its file.
func (s *jobStore) republish(ctx context.Context, open map[int]*Batch) error {
	stored, err := s.storedBatches(ctx)
	if err != nil {
		return err
	}
	for _, number := range slices.Sorted(maps.Keys(open)) {
		if err = s.upload(ctx, open[number].File); err == nil && !stored[number] {
			_, err = s.js.Publish(ctx, s.id.subject(workQueue, number), open[number].Request)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// slotCount returns the number of workers' slots that are playing a batch or waiting for one.
func (s *jobStore) slotCount(ctx context.Context) (count int, known bool) {
	if !s.conn.IsConnected() {
		return 0, false
	}
	info, err := s.requests.Info(ctx)
	if err != nil {
		return 0, false
	}
	return info.NumAckPending + info.NumWaiting, true
}

// consumeResults passes results on until ctx ends. It runs in its own goroutine, so it uses none of
// the handles that create replaces.
func (s *jobStore) consumeResults(ctx context.Context, results chan<- jetstream.Msg) {
	queueReader{s.js, s.id, resultQueue, resultsPerFetch, s.errors}.consume(ctx, func(m jetstream.Msg) {
		select {
		case results <- m:
		case <-ctx.Done():
		}
	})
}

// close deletes the job from the server, if the server can be reached.
func (s *jobStore) close() {
	if !s.conn.IsConnected() {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), requestTimeout)
	defer cancel()
	err := errors.Join(s.jobs.Delete(ctx, string(s.id)), s.conn.Publish(s.id.endSubject(), nil), s.deleteStreams(ctx))
	if err != nil {
		s.log(fmt.Sprintf("the stream and the object store %s may be left on the server: %v", s.id.name(), err))
	}
}
