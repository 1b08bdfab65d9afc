package referee

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/cubist-engine/cubist/bench/internal/player"
	"github.com/cubist-engine/cubist/engine"
)

func claim(result engine.Result, termination, moves string) *Record {
	r := &Record{Result: result, Termination: termination}
	for move := range strings.FieldsSeq(moves) {
		r.Replies = append(r.Replies, player.Reply{Move: move, Elapsed: 10 * time.Millisecond})
	}
	return r
}

func timedJob(base time.Duration) *Pairing {
	return pair(Conditions{Rules: engine.Rules{Variant: "chess"}, Controls: []player.Control{{Base: base}, {Base: base}}}, Opening{})
}

const foolsMate = "f2f3 e7e5 g2g4 d8h4"

func TestOnlyATrueRecordPassesASecondReferee(t *testing.T) {
	for _, c := range []struct {
		record *Record
		want   string
	}{
		{claim(engine.BlackWins, Normal, foolsMate), ""},
		{claim(engine.BlackWins, Abandoned, "f2f3 e7e5"), ""},
		{claim(engine.WhiteWins, Stalled, ""), ""},
		{claim(engine.WhiteWins, Normal, foolsMate), "not the true one"},
		{claim(engine.BlackWins, Normal, foolsMate+" a2a3"), "goes on after"},
		{claim(engine.BlackWins, Normal, "f2f3 e7e4 g2g4 d8h4"), "illegal move"},
		{claim(engine.BlackWins, Normal, "f2f3 e7e5"), "not over"},
		{claim(engine.BlackWins, Adjudicated, "f2f3 e7e5"), "not over"},
		{claim(engine.WhiteWins, TimeForfeit, "f2f3 e7e5"), "not over"},
		{claim(engine.Draw, Stalled, ""), "not over"},
	} {
		again, err := c.record.Recheck(timedJob(time.Second))
		if c.want == "" && (err != nil || again.Result != c.record.Result) || c.want != "" && (err == nil || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%+v: %v, want %q", c.record, err, c.want)
		}
	}
	if _, err := claim(engine.BlackWins, Normal, foolsMate).Recheck(timedJob(15 * time.Millisecond)); err == nil || !strings.Contains(err.Error(), "loses on time") {
		t.Error(err)
	}
}

func FuzzAnAcceptedRecordCanBeWritten(f *testing.F) {
	seed, _ := json.Marshal(claim(engine.BlackWins, Normal, foolsMate))
	f.Add(seed)
	f.Fuzz(func(t *testing.T, text []byte) {
		var r Record
		if json.Unmarshal(text, &r) != nil {
			return
		}
		if again, err := r.Recheck(timedJob(time.Second)); err == nil {
			if _, err := again.Replay(timedJob(time.Second)); err != nil || again.Result == engine.Unfinished {
				t.Fatal(again, err)
			}
		}
	})
}
