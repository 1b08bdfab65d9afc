package train

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/optimize"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/eval/internal/evalfile"
	"github.com/cubist-engine/cubist/eval/traindata"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// Census is what some games say about their variant.
type Census struct {
	Rules     engine.Rules
	Positions int
	All       Tally
	// Repeats is the number of games left out as copies of earlier ones. With no
	// random plies every file opens with the same game, which would outweigh the others.
	Repeats int
	// FirstMoves is best first.
	FirstMoves []Tally
	// Values is by logistic regression of the results on the difference in each
	// kind of piece, over quiet positions.
	Values []Value
}

// Tally counts games from White's side.
type Tally struct {
	Move                string
	Wins, Draws, Losses int
}

// Games returns their number.
func (t Tally) Games() int { return t.Wins + t.Draws + t.Losses }

// Score returns White's share of the points, and its 95% margin.
func (t Tally) Score() (share, margin float64) {
	games := float64(t.Games())
	share = (float64(t.Wins) + float64(t.Draws)/2) / games
	return share, 1.96 * math.Sqrt(((float64(t.Wins)+float64(t.Draws)/4)/games-share*share)/games)
}

func (t *Tally) add(g *traindata.Game) { *[]*int{&t.Losses, &t.Draws, &t.Wins}[g.WhiteHalfPoints]++ }

// Value is what one more of a piece adds to the logarithm of a side's odds.
type Value struct {
	// Letter is the piece's, in a FEN.
	Letter  string
	InStock bool
	Worth   float64
}

// maxKinds bounds the kinds of piece, on the board and in stock together.
const maxKinds = 16

// balance is how many more of each kind the side to move has.
type balance [maxKinds]int8

// eachBatch reads the batches under some paths, in order.
func eachBatch(ctx context.Context, paths []string, visit func(*traindata.Batch) error) error {
	files, err := listFiles(paths)
	if err != nil {
		return err
	}
	return eachFile(ctx, files, 1, func() func(int, *traindata.Batch) error {
		return func(i int, batch *traindata.Batch) error {
			if err := visit(batch); err != nil {
				return fmt.Errorf("%s: %w", files[i].path, err)
			}
			return nil
		}
	})
}

// TakeCensus reads folders or files of games of one variant.
func TakeCensus(ctx context.Context, paths []string) (*Census, error) {
	c, letters := &Census{}, ""
	firsts, balances := map[string]*Tally{}, map[balance][3]float64{}
	seen, seed := map[uint64]bool{}, maphash.MakeSeed()
	isRepeat := func(g traindata.Game) bool {
		key := maphash.String(seed, fmt.Sprint(g.FEN, g.Moves))
		if seen[key] {
			c.Repeats++
			return true
		}
		seen[key] = true
		return false
	}
	err := eachBatch(ctx, paths, func(batch *traindata.Batch) error {
		rules, err := plainRules(batch.Recipe.Rules)
		if err != nil {
			return err
		}
		c.Rules = cmp.Or(c.Rules, rules)
		if c.Rules != rules {
			return errors.New("it is of another game than the files before it")
		}
		batch.Games = slices.DeleteFunc(batch.Games, isRepeat)
		c.Positions += batch.Positions()
		replayer := traindata.Replayer{Rules: batch.Recipe.Rules}
		for i := range batch.Games {
			g, calm := &batch.Games[i], 0
			c.All.add(g)
			if _, err := replayer.Play(g.FEN, g.Moves, func(ply int, board game.Board, next game.Move) {
				// A first move from a shuffled start is not the same move.
				if ply == 0 && g.FEN == "" {
					move := board.SAN(next)
					firsts[move] = cmp.Or(firsts[move], &Tally{Move: move})
					firsts[move].add(g)
				}
				calm++
				if !isQuiet(board.Facts(), next, g.Scores[ply]) {
					calm = 0
				}
				// An exchange must be over before its gains are counted.
				if calm >= 2 {
					layout, side := board.Diagram(), board.Facts().Side
					b := balanceOf(&layout, side)
					counts := balances[b]
					counts[halvesFor(g, side)]++
					balances[b], letters = counts, layout.Letters
				}
			}); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	for _, move := range slices.Sorted(maps.Keys(firsts)) {
		c.FirstMoves = append(c.FirstMoves, *firsts[move])
	}
	slices.SortStableFunc(c.FirstMoves, func(a, b Tally) int {
		mine, _ := a.Score()
		theirs, _ := b.Score()
		return cmp.Compare(theirs, mine)
	})
	for kind, worth := range regress(balances) {
		if worth != 0 {
			c.Values = append(c.Values, Value{string(letters[kind%len(letters)]), kind >= len(letters), worth})
		}
	}
	return c, nil
}

func balanceOf(l *game.Diagram, side uint8) (b balance) {
	// A stock is listed best first, and counts only as far as there are pawns to become it.
	var stocks []byte
	for owner, stock := range l.Stocks {
		stocks = append(stocks, stock[:min(len(stock), bytes.Count(l.Cells[:], []byte{"Pp"[owner]}))]...)
	}
	for place, men := range [][]byte{l.Cells[:], stocks} {
		for kind, letter := range []byte(l.Letters) {
			lead := bytes.Count(men, []byte{letter}) - bytes.Count(men, []byte{letter - 'A' + 'a'})
			b[place*len(l.Letters)+kind] = int8(lead * (1 - 2*int(side)))
		}
	}
	return b
}

// regress returns each kind's worth, which is exactly 0 if its count never differs.
func regress(balances map[balance][3]float64) []float64 {
	keys := slices.SortedFunc(maps.Keys(balances), func(a, b balance) int { return slices.Compare(a[:], b[:]) })
	// The last number is the worth of having the move.
	evaluate := func(x, gradient []float64) (cost float64) {
		clear(gradient)
		for _, b := range keys {
			odds, counts := x[maxKinds], balances[b]
			for kind, lead := range b {
				odds += float64(lead) * x[kind]
			}
			expected := evalfile.Logistic(odds)
			won := counts[2] + counts[1]/2
			lost := counts[0] + counts[1]/2
			cost -= won*math.Log(expected+1e-12) + lost*math.Log(1-expected+1e-12)
			slope := expected*(won+lost) - won
			for kind, lead := range b {
				gradient[kind] += slope * float64(lead)
			}
			gradient[maxKinds] += slope
		}
		return cost
	}
	x, unused := make([]float64, maxKinds+1), make([]float64, maxKinds+1)
	problem := optimize.Problem{Func: func(x []float64) float64 { return evaluate(x, unused) }, Grad: func(gradient, x []float64) { evaluate(x, gradient) }}
	// It ends with an error when rounding stops its progress, and that point is the answer.
	if result, _ := optimize.Minimize(problem, x, nil, &optimize.BFGS{}); result != nil {
		x = result.X
	}
	return x[:maxKinds]
}
