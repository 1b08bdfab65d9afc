// Package ratings makes a rating list from the results of games, by maximum likelihood.
package ratings

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/protocol/pgn"
)

// Results counts the games between each two players. The zero value is empty.
type Results struct {
	// Variant, if set, leaves out the games of any other.
	Variant string

	names   []string
	numbers map[string]int
	// pairings has each pair's results for the player of the lower number.
	pairings map[[2]int]Tally
	variants map[string]int
	// leftOut counts the games that do not count, by the reason.
	leftOut map[string]int
}

// Tally is some games, as one side sees them.
type Tally struct {
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
}

// Games returns how many there are.
func (t Tally) Games() int { return t.Wins + t.Draws + t.Losses }

// Points counts a win as 1 and a draw as 1/2.
func (t Tally) Points() float64 { return float64(t.Wins) + float64(t.Draws)/2 }

func (t Tally) reversed() Tally { return Tally{t.Losses, t.Draws, t.Wins} }

func (t Tally) plus(u Tally) Tally {
	return Tally{t.Wins + u.Wins, t.Draws + u.Draws, t.Losses + u.Losses}
}

// Add counts a game, unless it has no result, or not two players with different names.
func (r *Results) Add(game *pgn.Header) {
	if r.numbers == nil {
		r.numbers = map[string]int{}
		r.pairings = map[[2]int]Tally{}
		r.variants = map[string]int{}
		r.leftOut = map[string]int{}
	}
	var t Tally
	switch game.Result {
	case engine.WhiteWins:
		t.Wins++
	case engine.Draw:
		t.Draws++
	case engine.BlackWins:
		t.Losses++
	}
	switch {
	case r.Variant != "" && game.Variant != r.Variant:
		r.leftOut["of another game than "+r.Variant]++
	case t.Games() == 0:
		r.leftOut["with no result"]++
	case game.White == "" || game.Black == "":
		r.leftOut["with a player's name missing"]++
	case game.White == game.Black:
		r.leftOut["with the same name for both players"]++
	default:
		pair := [2]int{r.number(game.White), r.number(game.Black)}
		if pair[0] > pair[1] {
			pair, t = [2]int{pair[1], pair[0]}, t.reversed()
		}
		r.pairings[pair] = r.pairings[pair].plus(t)
		r.variants[strings.Clone(game.Variant)]++
	}
}

func (r *Results) number(name string) int {
	n, known := r.numbers[name]
	if !known {
		n, name = len(r.names), strings.Clone(name)
		r.numbers[name], r.names = n, append(r.names, name)
	}
	return n
}

// notes says which games were left out, and whether different games are mixed.
func (r *Results) notes() (notes []string) {
	list := func(counts map[string]int) string {
		var items []string
		for _, key := range slices.Sorted(maps.Keys(counts)) {
			items = append(items, fmt.Sprint(counts[key], " ", key))
		}
		return strings.Join(items, ", ")
	}
	if len(r.leftOut) > 0 {
		notes = append(notes, "games left out: "+list(r.leftOut))
	}
	if len(r.variants) > 1 {
		notes = append(notes, "different games are rated together: "+list(r.variants)+"; --variant chooses one")
	}
	return notes
}
