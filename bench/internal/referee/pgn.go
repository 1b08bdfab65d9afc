package referee

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/cubist-engine/cubist/bench/internal/player"
	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/protocol/pgn"
)

// Replay returns the game that was played.
func (r *Record) Replay(job *Pairing) (*engine.Game, error) {
	g, err := job.Opening.Game(job.Rules)
	for i := 0; err == nil && i < len(r.Replies); i++ {
		err = g.Play(r.Replies[i].Move)
	}
	return g, err
}

// PGN returns the game that Replay gave, with the tags that the referee knows and
// each move's score, depth and time.
func (r *Record) PGN(job *Pairing, g *engine.Game) *pgn.Game {
	record := pgn.FromGame(g)
	record.Result = r.Result
	record.SetTag("Termination", r.Termination)
	record.SetTag("PlyCount", strconv.Itoa(g.Plies()))
	if white, black := job.control(engine.White).String(), job.control(engine.Black).String(); white == black {
		record.SetTag("TimeControl", white)
	} else {
		record.SetTag("WhiteTimeControl", white)
		record.SetTag("BlackTimeControl", black)
	}
	// The reason may quote an engine, whose text must not end the comment.
	reason := strings.NewReplacer("{", "(", "}", ")").Replace(r.Reason)
	if g.Plies() == 0 {
		record.Line.Comments = []string{reason}
	}
	for i := range record.Line.Plies {
		comment := "book"
		if played := i - len(job.Opening.Moves); played >= 0 {
			comment = moveComment(r.Replies[played])
		}
		if i == g.Plies()-1 {
			comment += ", " + reason
		}
		record.Line.Plies[i].Annotate().Comments = []string{comment}
	}
	return record
}

// moveComment writes a move's comment as Cute Chess does: +0.25/12 0.310s.
func moveComment(r player.Reply) string {
	switch seconds := r.Elapsed.Seconds(); {
	case !r.HasScore:
		return fmt.Sprintf("%.3fs", seconds)
	case r.IsMate && r.Score > 0:
		return fmt.Sprintf("+M%d/%d %.3fs", 2*r.Score-1, r.Depth, seconds)
	case r.IsMate:
		return fmt.Sprintf("-M%d/%d %.3fs", -2*r.Score, r.Depth, seconds)
	default:
		return fmt.Sprintf("%+.2f/%d %.3fs", float64(r.Score)/100, r.Depth, seconds)
	}
}
