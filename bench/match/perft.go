package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/cubist-engine/cubist/bench/internal/player"
	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/perft"
)

// Difference is a position in which another engine's move generator disagrees with Cubist's.
type Difference struct {
	FEN string `json:"fen"`
	// Moves lead there from the position that was compared.
	Moves []string `json:"moves"`
	// Missing are legal moves that the engine lacks. Extra are moves that it lists but are illegal, or that it lists twice.
	Missing []string `json:"missing"`
	Extra   []string `json:"extra"`
	// Depth is set in place of those if the engine's counts below this position are wrong only when it is reached
	// inside a perft of that depth. Then the fault is in making or unmaking a move, or in a hash table.
	Depth int `json:"depth,omitempty"`
}

// PerftComparer compares the counts of a UCI engine with Cubist's. It starts the engine when it is first needed.
type PerftComparer struct {
	Engine  Engine
	Options perft.Options
	// Timeout is how long the engine may take for one answer.
	Timeout time.Duration

	player *player.Player
	rules  engine.Rules
}

// Close ends the engine.
func (c *PerftComparer) Close() {
	if c.player != nil {
		c.player.Close()
		c.player = nil
	}
}

func (c *PerftComparer) start(ctx context.Context, rules engine.Rules) error {
	if c.player != nil && c.rules == rules {
		return nil
	}
	if c.Engine.XBoard {
		return errors.New("XBoard's protocol has no perft")
	}
	c.Close()
	program, err := programFor(c.Engine, rules)
	if err != nil {
		return err
	}
	if c.player, err = (player.Launcher{Timeout: c.Timeout}).Start(ctx, program); err != nil {
		return fmt.Errorf("the engine cannot play %s: %w", rules.Variant, err)
	}
	c.rules = rules
	return nil
}

// Compare returns the nearest difference within a depth of a game's current position, or nil if there is none.
func (c *PerftComparer) Compare(ctx context.Context, g *engine.Game, depth int) (*Difference, error) {
	root, err := engine.NewGame(g.Rules(), g.FEN())
	if err == nil {
		err = c.start(ctx, g.Rules())
	}
	var found *Difference
	for d := 1; d <= depth && err == nil && found == nil; d++ {
		found, err = c.descend(ctx, root, d)
	}
	return found, cmp.Or(ctx.Err(), err)
}

// descend follows the first move whose count differs. The engine is sent the moves, and not the FEN that
// they lead to, since a fault in making a move would not show from that.
func (c *PerftComparer) descend(ctx context.Context, g *engine.Game, depth int) (*Difference, error) {
	theirs, err := c.player.Divide(turnOf(g), depth, c.Timeout)
	if err != nil {
		return nil, fmt.Errorf("the engine %w, at %s", err, g.FEN())
	}
	board, _ := g.Snapshot(0)
	ours, err := perft.Divide(ctx, board, depth, c.Options)
	if err != nil {
		return nil, err
	}
	d, counts := compareMoves(g, theirs)
	if len(d.Missing)+len(d.Extra) > 0 {
		return d, nil
	}
	differs := slices.IndexFunc(ours, func(b perft.Branch) bool { return b.Leaves != counts[b.Move] })
	if differs < 0 {
		return nil, nil
	}
	if depth > 1 {
		next := g.Clone()
		if err := next.Make(ours[differs].Move); err != nil {
			return nil, err
		}
		if deeper, err := c.descend(ctx, next, depth-1); deeper != nil || err != nil {
			return deeper, err
		}
	}
	d.Depth = depth
	return d, nil
}

func turnOf(g *engine.Game) *player.Turn {
	turn := &player.Turn{Game: g, FEN: g.StartFEN(), Moves: g.UCIMoves()}
	if start, err := engine.NewGame(g.Rules(), ""); err == nil && start.FEN() == turn.FEN {
		turn.FEN = ""
	}
	return turn
}

// compareMoves sets an engine's moves against the legal ones, and returns its count for each of those.
func compareMoves(g *engine.Game, theirs []player.Branch) (*Difference, map[engine.Move]uint64) {
	d, counts := &Difference{FEN: g.FEN(), Moves: g.UCIMoves(), Missing: []string{}, Extra: []string{}}, map[engine.Move]uint64{}
	for _, b := range theirs {
		m, err := g.Parse(b.Move)
		_, isTwice := counts[m]
		// A chain of jumps may be written by any of its paths.
		isWrittenRightly := strings.EqualFold(b.Move, g.UCI(m)) || g.Rules().Variant == engine.Rubiks
		if err != nil || isTwice || !isWrittenRightly {
			d.Extra = append(d.Extra, b.Move)
		} else {
			counts[m] = b.Leaves
		}
	}
	for _, m := range g.LegalMoves() {
		if _, isListed := counts[m]; !isListed {
			d.Missing = append(d.Missing, g.UCI(m))
		}
	}
	slices.Sort(d.Missing)
	slices.Sort(d.Extra)
	return d, counts
}
