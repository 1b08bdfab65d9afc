package referee

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/cubist-engine/cubist/bench/internal/player"
	"github.com/cubist-engine/cubist/engine"
)

// replayer plays both sides from a record. Asked for a move past the last, it fails with fault.
type replayer struct {
	replies   []player.Reply
	fault     error
	exhausted bool
}

func (p *replayer) StartGame(*player.Turn, engine.Color) error { return nil }
func (p *replayer) Ponder(*player.Turn)                        {}
func (p *replayer) Forfeit() player.LastLines                  { return player.LastLines{} }

func (p *replayer) Move(*player.Turn, time.Duration) (player.Reply, error) {
	p.exhausted = len(p.replies) == 0
	if p.exhausted {
		return player.Reply{}, p.fault
	}
	reply := p.replies[0]
	p.replies = p.replies[1:]
	return reply, nil
}

// Recheck referees a game again from its record, with the moves, the scores and the
// times that it claims. It returns the record that this referee makes of them. A
// forfeit or a resignation cannot be checked, so it is accepted, but only by the side to move.
func (r *Record) Recheck(job *Pairing) (*Record, error) {
	if slices.ContainsFunc(r.Replies, func(reply player.Reply) bool { return reply.Elapsed < 0 }) {
		return nil, errors.New("a move took less than no time")
	}
	p := &replayer{replies: r.Replies, fault: player.ErrCrashed}
	if r.Termination == TimeForfeit || r.Termination == Stalled {
		p.fault = player.ErrStalled
	}
	again, err := Play(job, [2]Player{p, p})
	if err != nil {
		return nil, err
	}
	if len(again.Replies) < len(r.Replies) {
		return nil, fmt.Errorf("the game goes on after this: %s", again.Reason)
	}
	if !p.exhausted {
		if r.Result != again.Result || r.Termination != again.Termination {
			return nil, fmt.Errorf("its result is not the true one: %s", again.Reason)
		}
		return again, nil
	}
	// Before the first move, either engine may have failed to start, or rejected the opening.
	failedToStart := len(r.Replies) == 0 && (r.Termination == Abandoned || r.Termination == Stalled || r.Termination == IllegalMove)
	rightResult := r.Result == again.Result || failedToStart && (r.Result == engine.WhiteWins || r.Result == engine.BlackWins)
	if !rightResult || !slices.Contains([]string{TimeForfeit, IllegalMove, Abandoned, Stalled, Resigned}, r.Termination) {
		return nil, errors.New("the game is not over")
	}
	again.end(r.Result, r.Termination, r.Reason)
	again.LastLines = r.LastLines.Cleaned()
	return again, nil
}
