// Package referee plays one game between two engines and returns its record. It
// knows nothing of schedules or statistics, and a Record is plain data, so
// a game can be played anywhere.
package referee

import (
	"errors"
	"fmt"
	"time"

	"github.com/cubist-engine/cubist/bench/internal/player"
	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// Opening is where a game starts: a FEN, or empty for the usual start, and moves in UCI.
type Opening struct {
	FEN   string   `json:"fen,omitempty"`
	Moves []string `json:"moves,omitempty"`
}

// The terminations, as Cute Chess writes them in a Termination tag.
const (
	Normal      = "normal"
	Adjudicated = "adjudication"
	TimeForfeit = "time forfeit"
	IllegalMove = "illegal move"
	Abandoned   = "abandoned"
	Stalled     = "stalled connection"
	// Resigned, for which Cute Chess writes no tag, is not in the rules, so a second referee must be told of it.
	Resigned = "resignation"
)

// IsForfeit reports whether a termination is an engine's misbehaviour. It
// loses the game, unless it ran out of time against a side that cannot mate.
func IsForfeit(termination string) bool {
	return termination != Normal && termination != Adjudicated && termination != Resigned
}

// Record is a finished game.
type Record struct {
	// Replies are the legal moves that the engines made after the opening.
	Replies     []player.Reply `json:"replies"`
	Result      engine.Result  `json:"result"`
	Termination string         `json:"termination"`
	Reason      string         `json:"reason"`
	// LastLines are those of the engine that forfeited, if one did.
	LastLines player.LastLines `json:"last_lines,omitzero"`
}

// Player is the engine that plays one side.
type Player interface {
	StartGame(turn *player.Turn, side engine.Color) error
	Move(turn *player.Turn, timeout time.Duration) (player.Reply, error)
	// Ponder follows each of its moves, unless that ends the game.
	Ponder(turn *player.Turn)
	// Forfeit ends an engine that has misbehaved, and returns its last lines.
	Forfeit() player.LastLines
}

// stallGrace is how long past its time an engine is waited for, to tell a slow move from none.
const stallGrace = time.Second

// Game returns the game at the end of the opening.
func (o Opening) Game(rules engine.Rules) (*engine.Game, error) {
	g, err := engine.NewGame(rules, o.FEN)
	if err != nil {
		return nil, err
	}
	return g, g.Play(o.Moves...)
}

// Play referees a game. An engine's misbehaviour loses it the game, and is not an error.
func Play(job *Pairing, players [2]Player) (*Record, error) {
	g, err := job.Opening.Game(job.Rules)
	if err != nil {
		return nil, err
	}
	r := &referee{Pairing: job, players: players, turn: player.Turn{Game: g, Moves: g.UCIMoves()}, adjudicator: adjudicator{Adjudication: job.Adjudication}}
	if job.Opening.FEN != "" {
		r.turn.FEN = g.StartFEN()
	}
	r.turn.Limits = [2]player.Limits{job.control(engine.White).AtStart(), job.control(engine.Black).AtStart()}
	side, err := r.play()
	if err != nil {
		return nil, err
	}
	if IsForfeit(r.record.Termination) {
		r.record.LastLines = players[side].Forfeit()
	}
	return &r.record, nil
}

// referee is a game in progress. It is over once its record has a termination.
type referee struct {
	*Pairing
	players     [2]Player
	turn        player.Turn
	adjudicator adjudicator
	record      Record
}

// play returns the last side that was asked for anything.
func (r *referee) play() (side engine.Color, err error) {
	for side = range engine.Color(2) {
		if err := r.players[side].StartGame(&r.turn, side); err != nil {
			return side, r.record.lose(side, err)
		}
	}
	for r.judge(); r.record.Termination == "" && err == nil; {
		side = r.turn.Game.Turn()
		err = r.playTurn(side)
	}
	return side, err
}

func (r *referee) playTurn(side engine.Color) error {
	g, limits := r.turn.Game, &r.turn.Limits[side]
	limit, timeout := limits.TimeForMove(), r.Timeout
	if limit > 0 {
		timeout = limit + r.Margin + stallGrace
	}
	reply, err := r.players[side].Move(&r.turn, timeout)
	switch late := reply.Elapsed - limit; {
	case limit > 0 && (errors.Is(err, player.ErrStalled) || errors.Is(err, player.ErrFlooded)):
		r.record.outOfTime(g, Stalled, fmt.Sprintf("%s %v", side, err))
		return nil
	case err != nil:
		return r.record.lose(side, err)
	case limit > 0 && late > r.Margin:
		verb := "loses on time"
		if g.Timeout().Result == engine.Draw {
			verb = "runs out of time"
		}
		r.record.outOfTime(g, TimeForfeit, fmt.Sprintf("%s %s, by %v", side, verb, late.Round(time.Millisecond)))
		return nil
	}
	m, illegal := g.Parse(reply.Move)
	if illegal != nil {
		r.record.end(engine.LossFor(side), IllegalMove, fmt.Sprintf("%s makes an illegal move, %s: %v", side, game.Quote(reply.Move), illegal))
		return nil
	}
	reply.Move = g.UCI(m)
	if g.Make(m) != nil {
		return errors.New("the opening is too long to play on from")
	}
	limits.Charge(reply.Elapsed)
	r.turn.Moves = append(r.turn.Moves, reply.Move)
	r.record.Replies = append(r.record.Replies, reply)
	if !r.judge() && !r.adjudicate(side, reply) {
		r.players[side].Ponder(&r.turn)
	}
	return nil
}

// judge ends the game if the rules do.
func (r *referee) judge() (over bool) {
	outcome := r.turn.Game.Outcome()
	if outcome.Over() {
		r.record.end(outcome.Result, Normal, outcome.String())
	}
	return outcome.Over()
}

// adjudicate ends the game after a move if the tablebases know its result, or else if the scores say so.
func (r *referee) adjudicate(mover engine.Color, reply player.Reply) (over bool) {
	outcome := engine.Outcome{Result: r.Tablebases.result(r.turn.Game), Reason: "tablebase adjudication"}
	if outcome.Result == engine.Unfinished {
		outcome = engine.Outcome{Result: r.adjudicator.update(r.turn.Game, mover, reply), Reason: "adjudication"}
	}
	over = outcome.Result != engine.Unfinished
	if over {
		r.record.end(outcome.Result, Adjudicated, outcome.String())
	}
	return over
}

func (r *Record) end(result engine.Result, termination, reason string) {
	r.Result = result
	r.Termination = termination
	r.Reason = reason
}

// outOfTime ends a game in which the side to move made no move in its time.
func (r *Record) outOfTime(g *engine.Game, termination, reason string) {
	result := g.Timeout().Result
	if result == engine.Draw {
		reason += fmt.Sprintf(", but %s cannot mate", g.Turn()^1)
	}
	r.end(result, termination, reason)
}

// lose ends a game as a loss for an engine that resigned or misbehaved. Any other error is passed on.
func (r *Record) lose(side engine.Color, err error) error {
	termination := Stalled
	switch {
	case errors.Is(err, player.ErrResigned):
		termination = Resigned
	case !player.IsFault(err):
		return err
	case errors.Is(err, player.ErrCrashed):
		termination = Abandoned
	case errors.Is(err, player.ErrFalseClaim):
		termination = IllegalMove
	}
	r.end(engine.LossFor(side), termination, fmt.Sprintf("%s %v", side, err))
	return nil
}
