package referee

import (
	"strings"
	"testing"
	"time"

	"github.com/cubist-engine/cubist/bench/internal/player"
	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/testutil"
)

// script is both sides of a game that shuffles its knights, with given scores and times.
type script struct {
	moves   []string
	score   int
	elapsed time.Duration
	turns   []player.Turn
	replayer
}

func (s *script) Move(turn *player.Turn, _ time.Duration) (player.Reply, error) {
	n := len(s.turns)
	s.turns = append(s.turns, *turn)
	return player.Reply{Move: s.moves[n], Score: s.score * (1 - 2*(n%2)), HasScore: true, Elapsed: s.elapsed}, nil
}

func play(t *testing.T, c Conditions, s *script) *Record {
	t.Helper()
	s.moves = strings.Fields(strings.Repeat("g1f3 g8f6 f3g1 f6g8 ", 2))
	record, err := Play(pair(c, Opening{}), [2]Player{s, s})
	if err != nil {
		t.Fatal(err)
	}
	return record
}

func TestClocksRunAsTheControlSays(t *testing.T) {
	var control player.Control
	if err := control.SetClock("2/0:10+0.5"); err != nil || control.String() != "2/10+0.5" {
		t.Fatal(control, err)
	}
	s := &script{elapsed: 3 * time.Second}
	record := play(t, Conditions{Controls: []player.Control{control, control}}, s)
	white, black := s.turns[3].Limits[0], s.turns[3].Limits[1]
	if white.Remaining != 15*time.Second || white.MovesToGo != 2 || black.Remaining != 7500*time.Millisecond || black.MovesToGo != 1 || record.Reason != "Draw by threefold repetition" {
		t.Fatalf("%+v, %s", s.turns[3], record.Reason)
	}
}

func TestTheMarginForgivesALittleLateness(t *testing.T) {
	second := player.Control{MoveTime: time.Second}
	for late, want := range map[time.Duration]string{50 * time.Millisecond: Normal, 51 * time.Millisecond: TimeForfeit} {
		if r := play(t, Conditions{Controls: []player.Control{second, second}, Margin: 50 * time.Millisecond}, &script{elapsed: time.Second + late}); r.Termination != want {
			t.Errorf("%v late: %+v", late, r)
		}
	}
}

// failing is an engine that makes no move in time.
type failing struct {
	reply player.Reply
	err   error
}

func (failing) StartGame(*player.Turn, engine.Color) error { return nil }
func (failing) Ponder(*player.Turn)                        {}
func (failing) Forfeit() player.LastLines                  { return player.LastLines{} }

func (f failing) Move(*player.Turn, time.Duration) (player.Reply, error) { return f.reply, f.err }

func TestRunningOutOfTimeAgainstABareKingIsADraw(t *testing.T) {
	late, clock := failing{reply: player.Reply{Move: "a2a3", Elapsed: 2 * time.Second}}, player.Control{Base: time.Second}
	const bareKing, pawn = "7k/8/8/8/8/8/P7/KQ6 w", "7k/7p/8/8/8/8/P7/KQ6 w"
	for _, c := range []struct {
		fen                 string
		control             player.Control
		white               failing
		result              engine.Result
		termination, reason string
	}{
		{bareKing, clock, late, engine.Draw, TimeForfeit, "White runs out of time, by 1s, but Black cannot mate"},
		{bareKing, player.Control{MoveTime: time.Second}, late, engine.Draw, TimeForfeit, "White runs out of time, by 1s, but Black cannot mate"},
		{bareKing, clock, failing{err: player.ErrStalled}, engine.Draw, Stalled, "White stopped responding, but Black cannot mate"},
		{bareKing, player.Control{Depth: 1}, failing{err: player.ErrStalled}, engine.BlackWins, Stalled, "White stopped responding"},
		{bareKing, clock, failing{err: player.ErrCrashed}, engine.BlackWins, Abandoned, "White crashed"},
		{pawn, clock, failing{err: player.ErrResigned}, engine.BlackWins, Resigned, "White resigns"},
		{pawn, clock, failing{err: player.ErrFalseClaim}, engine.BlackWins, IllegalMove, "White makes a false claim"},
		{pawn, clock, late, engine.BlackWins, TimeForfeit, "White loses on time, by 1s"},
	} {
		job := pair(Conditions{Rules: engine.Rules{Variant: "chess"}, Controls: []player.Control{c.control, c.control}}, Opening{FEN: c.fen})
		r, err := Play(job, [2]Player{c.white, c.white})
		if err != nil || r.Result != c.result || r.Termination != c.termination || r.Reason != c.reason {
			t.Fatalf("%+v: %+v (%v)", c, r, err)
		}
		if _, err := r.Recheck(job); err != nil {
			t.Errorf("%+v is refused by a second referee: %v", r, err)
		}
		if r.Termination != Stalled {
			r.Result = map[engine.Result]engine.Result{engine.Draw: engine.BlackWins, engine.BlackWins: engine.Draw}[r.Result]
			if _, err := r.Recheck(job); err == nil {
				t.Errorf("%+v passes a second referee", r)
			}
		}
	}
}

func TestAdjudication(t *testing.T) {
	for _, c := range []struct {
		rule         Adjudication
		score, plies int
		want         engine.Result
	}{
		{Adjudication{ResignCount: 2, ResignScore: 500}, -500, 4, engine.BlackWins},
		{Adjudication{ResignCount: 2, ResignScore: 500}, 499, 8, engine.Draw},
		{Adjudication{DrawFrom: 3, DrawCount: 1, DrawScore: 10}, 10, 6, engine.Draw},
		{Adjudication{ResignCount: 2, ResignScore: 500, ResignOneSided: true}, -500, 3, engine.BlackWins},
		{Adjudication{MaxMoves: 1}, 300, 2, engine.Draw},
	} {
		if r := play(t, Conditions{Adjudication: c.rule}, &script{score: c.score}); r.Result != c.want || len(r.Replies) != c.plies {
			t.Errorf("%+v: %s after %d plies", c.rule, r.Result, len(r.Replies))
		}
	}
}

func TestACaptureOrAPawnsMoveStartsTheCountForADrawAgain(t *testing.T) {
	a, g := adjudicator{Adjudication: Adjudication{DrawCount: 2}}, testutil.Game(t, engine.Rules{Variant: "chess"}, "")
	for i, move := range strings.Fields("Nf3 Nc6 Nc3 e5 Ng1 Nf6 Nb1") {
		mover := g.Turn()
		if err := g.Play(move); err != nil {
			t.Fatal(err)
		}
		if isDrawn := a.update(g, mover, player.Reply{HasScore: true}) == engine.Draw; isDrawn != (i == 6) {
			t.Errorf("after %s: drawn is %v", move, isDrawn)
		}
	}
}

func FuzzClock(f *testing.F) {
	f.Add("40/1:30.5+.25")
	f.Fuzz(func(t *testing.T, text string) {
		var c, again player.Control
		if c.SetClock(text) == nil && c.Base > 0 && c.Base < 1e6*time.Second && (again.SetClock(c.String()) != nil || again != c) {
			t.Fatalf("%q is %+v, and then %+v", text, c, again)
		}
	})
}

// pair returns a game between the first two engines, which have no limits unless the conditions give them some.
func pair(c Conditions, opening Opening) *Pairing {
	if c.Controls == nil {
		c.Controls = make([]player.Control, 2)
	}
	return c.Pair(opening, 0, 1)
}
