package queue

import (
	"context"
	"errors"
	"maps"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/cubist-engine/cubist/internal/sys/plain"
)

// repeatInterval is how often an error that persists is logged again.
const repeatInterval = time.Minute

// errorLog logs the errors of requests that will be retried, so that nothing waits on
// a server in silence. It is safe for concurrent use.
type errorLog struct {
	conn   *nats.Conn
	log    func(string)
	mutex  sync.Mutex
	logged map[string]time.Time
}

func newErrorLog(conn *nats.Conn, log func(string)) *errorLog {
	return &errorLog{conn: conn, log: log, logged: map[string]time.Time{}}
}

// report ignores an error if ctx has ended, or if the connection is down, which dial logs.
func (l *errorLog) report(ctx context.Context, action string, err error) {
	if err == nil || ctx.Err() != nil || !l.conn.IsConnected() {
		return
	}
	text := plain.OneLine("cannot " + action + ", and keeps trying: " + err.Error())
	l.mutex.Lock()
	defer l.mutex.Unlock()
	maps.DeleteFunc(l.logged, func(_ string, at time.Time) bool { return time.Since(at) > repeatInterval })
	if l.logged[text].IsZero() {
		l.logged[text] = time.Now()
		l.log(text)
	}
}

// explain names the cause of the errors that a server without JetStream gives.
func explain(err error) error {
	if errors.Is(err, nats.ErrNoResponders) || errors.Is(err, jetstream.ErrJetStreamNotEnabled) {
		return errors.New("the server has no JetStream; start it with --jetstream")
	}
	return err
}
