package queue

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// What is on the server:
//
//   - The bucket cubist-jobs has a record of each job, which expires unless the coordinator renews it.
//   - Each job has a stream that is a work queue. Batch N is on the subject
//     cubist.ID.work.N until a worker has put its result on cubist.ID.done.N, and that
//     stays until the coordinator has stored it. A batch that is on neither is published again.
//   - Each job has an object store of files, named by their SHA-256.
const (
	jobsBucket   = "cubist-jobs"
	jobRecordTTL = time.Minute
	// The two queues in a job's stream. Each has a consumer of the same name.
	workQueue, resultQueue = "work", "done"
	// The headers of a result: the worker's name, and the error if the batch failed.
	workerHeader, failureHeader = "Cubist-Worker", "Cubist-Failure"
	// wireVersion changes with anything that a worker must understand.
	wireVersion = 1
)

// jobRecord is a job's entry in jobsBucket.
type jobRecord struct {
	Version int             `json:"version"`
	Kind    string          `json:"kind"`
	Since   time.Time       `json:"since"`
	Lease   time.Duration   `json:"lease"`
	Spec    json.RawMessage `json:"spec"`
}

// jobID names a job's stream, object store and subjects.
type jobID string

// name is that of the stream and of the object store.
func (id jobID) name() string { return "cubist-" + string(id) }

// wildcard matches the subjects of one queue, or with "*" of both.
func (id jobID) wildcard(queue string) string { return fmt.Sprintf("cubist.%s.%s.*", id, queue) }

func (id jobID) subject(queue string, number int) string {
	return fmt.Sprintf("cubist.%s.%s.%d", id, queue, number)
}

// logSubject carries workers' log lines to the coordinator, and endSubject tells them that the job has
// ended. Neither is stored.
func (id jobID) logSubject() string { return fmt.Sprintf("cubist.%s.news", id) }
func (id jobID) endSubject() string { return fmt.Sprintf("cubist.%s.over", id) }

// numberOf returns -1 for a subject that names no batch.
func numberOf(subject string) int {
	n, err := strconv.Atoi(subject[strings.LastIndexByte(subject, '.')+1:])
	if err != nil {
		return -1
	}
	return n
}
