package player

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/cubist-engine/cubist/engine"
)

// Turn is how a game stands. A player changes and keeps none of it.
type Turn struct {
	Game *engine.Game
	// FEN is where the game started, or empty for the usual start. Moves are those since, in UCI.
	FEN   string
	Moves []string
	// Limits has White's and Black's.
	Limits [2]Limits
}

// Reply is an engine's move, with the last exact score of its best line.
type Reply struct {
	Move string `json:"move"`
	// Score is from the engine's side, in centipawns, or in moves if IsMate. It is valid only if HasScore.
	Score    int           `json:"score"`
	HasScore bool          `json:"has_score"`
	IsMate   bool          `json:"is_mate"`
	Depth    int           `json:"depth"`
	Nodes    int           `json:"nodes"`
	Elapsed  time.Duration `json:"elapsed"`
	// searchTime is the time that the engine reported with Nodes.
	searchTime time.Duration
}

// Speed returns the nodes a second.
func (r Reply) Speed() float64 { return float64(r.Nodes) / cmp.Or(r.searchTime, r.Elapsed).Seconds() }

// What an XBoard engine may do in place of a move.
var (
	ErrResigned   = errors.New("resigns")
	ErrFalseClaim = errors.New("makes a false claim")
)

// IsFault reports whether an error is an engine's misbehaviour, and not a
// mistake in how it was set up.
func IsFault(err error) bool {
	return errors.Is(err, ErrCrashed) || errors.Is(err, ErrStalled) || errors.Is(err, ErrFlooded) || errors.Is(err, ErrFalseClaim)
}

// protocol is the part of a Player that differs between UCI and XBoard.
type protocol interface {
	// handshake fills in the player's name and options.
	handshake() error
	setOptions(settings []Option) error
	checkLimits(Limits) error
	startGame(turn *Turn, side engine.Color) error
	move(turn *Turn, timeout time.Duration) (Reply, error)
	ponder(turn *Turn) error
	// endGame reports whether the engine can play another.
	endGame(result engine.Result) (reusable bool)
}

// Player is a running engine, for use by one goroutine.
type Player struct {
	// Name is what the engine calls itself.
	Name     string
	engine   Engine
	protocol protocol
	process  *process
	timeout  time.Duration
	options  map[string]declaredOption // by name in lower case
}

// Launcher starts engines.
type Launcher struct {
	// Timeout is how long an engine may take to start, or to get ready.
	Timeout time.Duration
	// Log, if set, gets the dialogue, and must be safe for concurrent use.
	Log io.Writer
}

// Start runs an engine, whose Command must have been located, and sets its options. The engine is killed
// when ctx ends. The error for one that crashes or hangs has the last lines of its standard error.
func (l Launcher) Start(ctx context.Context, e Engine) (*Player, error) {
	transcript := NewTranscript(e.Name, l.Log)
	p, err := l.StartWith(ctx, e, transcript)
	if IsFault(err) {
		err = fmt.Errorf("%w%v", err, LastLines{Stderr: transcript.LastLines().Stderr})
	}
	return p, err
}

// StartWith is Start for a caller that keeps the engine's transcript.
func (l Launcher) StartWith(ctx context.Context, e Engine, transcript *Transcript) (*Player, error) {
	process, err := startProcess(ctx, e.Command, e.Args, e.Dir, transcript)
	if err != nil {
		return nil, err
	}
	p := &Player{engine: e, process: process, timeout: l.Timeout, options: map[string]declaredOption{}}
	p.protocol = &uci{Player: p}
	if e.XBoard {
		p.protocol = &xboard{Player: p}
	}
	if err = p.protocol.handshake(); err == nil {
		err = p.SetOptions(e.Options)
	}
	if err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

// Close ends the engine.
func (p *Player) Close() { p.process.close() }

// SetOptions sets options. It fails on one that the engine lacks, or whose value it does not allow.
func (p *Player) SetOptions(settings []Option) error { return p.protocol.setOptions(settings) }

// CheckLimits fails if the engine cannot be told of some limits.
func (p *Player) CheckLimits(limits Limits) error { return p.protocol.checkLimits(limits) }

// StartGame tells the engine of a new game, after its opening, and waits until it is ready.
func (p *Player) StartGame(turn *Turn, side engine.Color) error {
	return p.protocol.startGame(turn, side)
}

// Move asks for a move. Its time includes any that the engine takes to stop pondering.
func (p *Player) Move(turn *Turn, timeout time.Duration) (Reply, error) {
	started := time.Now()
	reply, err := p.protocol.move(turn, timeout)
	reply.Elapsed = time.Since(started)
	return reply, err
}

// Ponder lets an engine that has just moved think on its opponent's time, if it is meant to.
func (p *Player) Ponder(turn *Turn) {
	if p.engine.Ponder {
		_ = p.protocol.ponder(turn) // an engine that failed is dead, and fails again at its turn
	}
}

// EndGame stops the engine's thinking, and reports whether it should go on to another game.
func (p *Player) EndGame(result engine.Result) (keep bool) {
	return p.protocol.endGame(result) && !p.engine.Restart
}
