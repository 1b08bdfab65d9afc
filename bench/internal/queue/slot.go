package queue

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/cubist-engine/cubist/internal/sys/plain"
)

// workerSlot plays one batch at a time. A worker has as many as its concurrency.
type workerSlot struct {
	*worker
	id      jobID
	lease   time.Duration
	runner  Runner
	index   int
	backoff time.Duration
	// errors also go to the job's coordinator.
	errors *errorLog
	// unfinished has the batches that the slot held when it was stopped.
	unfinished []jetstream.Msg
}

// runSlots plays a job's batches until ctx ends.
func (w *worker) runSlots(ctx context.Context, id jobID, lease time.Duration, runner Runner) {
	errs := newErrorLog(w.conn, func(text string) { w.notify(id, text) })
	reader := queueReader{w.js, id, workQueue, 1, errs}
	slots := make([]*workerSlot, w.Concurrency)
	var running sync.WaitGroup
	for index := range slots {
		s := &workerSlot{worker: w, id: id, lease: lease, runner: runner, index: index, errors: errs}
		slots[index] = s
		running.Go(func() { reader.consume(ctx, func(request jetstream.Msg) { s.handle(ctx, request) }) })
	}
	// Batches go back only when every slot has stopped, so that none of these gets one again.
	running.Wait()
	requeuing, cancel := context.WithTimeout(context.WithoutCancel(ctx), requestTimeout)
	defer cancel()
	for _, s := range slots {
		for _, request := range s.unfinished {
			w.requeue(requeuing, request)
		}
	}
}

// requeue gives a batch to another worker now, and not when its lease expires. It
// publishes a copy, because the server counts a delivery that ends in a Nak like one
// whose worker died, and maxDeliveries of them would fail a sound batch.
func (w *worker) requeue(ctx context.Context, request jetstream.Msg) {
	if !w.conn.IsConnected() {
		return
	}
	// There is no stream to publish to if the job has ended.
	if _, err := w.js.Publish(ctx, request.Subject(), request.Data(), jetstream.WithRetryAttempts(0)); err != nil {
		_ = request.Nak()
		return
	}
	_ = request.Ack() // if this is lost, the batch is played twice and counts once
}

// handle plays a batch, and acknowledges it only once its result is stored on the server. If the
// acknowledgement is lost, the batch is played again and the server drops the duplicate result.
func (s *workerSlot) handle(ctx context.Context, request jetstream.Msg) {
	metadata, err := request.Metadata()
	if err != nil {
		return
	}
	renewing, stopRenewing := context.WithCancel(ctx)
	defer stopRenewing()
	go func() {
		for sleep(renewing, s.lease/4) {
			_ = request.InProgress() // the lease expires if none of these arrives
		}
	}()
	number := numberOf(request.Subject())
	result := nats.NewMsg(s.id.subject(resultQueue, number))
	result.Header.Set(workerHeader, s.Name)
	result.Header.Set(jetstream.MsgIDHeader, fmt.Sprint(number, "/", metadata.Sequence.Stream))
	if metadata.NumDelivered > maxDeliveries {
		err = fmt.Errorf("%d workers took it and never finished", maxDeliveries)
	} else if result.Data, err = s.runner.Play(ctx, s.index, request.Data()); err == nil {
		err = s.send(ctx, result)
	}
	failed := err != nil && ctx.Err() == nil
	if failed {
		s.Log(plain.OneLine(fmt.Sprintf("batch %d of job %s failed: %v", number, s.id, err)))
		result.Data = nil
		result.Header.Set(failureHeader, plain.OneLine(err.Error()))
		err = s.send(ctx, result)
	}
	if err != nil {
		s.unfinished = append(s.unfinished, request)
		return
	}
	stopRenewing()
	_ = request.Ack()
	if !failed {
		s.backoff = 0
		return
	}
	s.backoff = min(max(2*s.backoff, retryInterval/2), maxBackoff, s.lease/4)
	sleep(ctx, s.backoff)
}

// send retries until the server has stored the message, unless it is too large ever to be.
func (s *workerSlot) send(ctx context.Context, m *nats.Msg) error {
	for ctx.Err() == nil {
		var err error
		if s.conn.IsConnected() {
			if _, err = s.js.PublishMsg(ctx, m); err == nil || errors.Is(err, nats.ErrMaxPayload) {
				return err
			}
		}
		sleep(ctx, retryInterval)
		s.errors.report(ctx, "send a result", err)
	}
	return ctx.Err()
}
