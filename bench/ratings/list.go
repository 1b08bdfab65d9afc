package ratings

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// List is a rating list.
type List struct {
	// Games counts those that have a result and two players.
	Games int `json:"games"`
	// Anchor names the player whose rating was given. Any pool without one has a mean of zero.
	Anchor string `json:"anchor,omitempty"`
	// Players are by pool and then best first. Those with no rating come last.
	Players []Player `json:"players"`
	// Notes says which games were left out, and which ratings cannot be had or compared.
	Notes []string `json:"notes"`
}

// Player is a line of a rating list.
type Player struct {
	Name string `json:"name"`
	// Elo is nil if no finite rating fits the results, and Note then says why.
	Elo *float64 `json:"elo"`
	// Margin is half the width of Elo's 95% interval, relative to the anchor or else the pool's mean.
	Margin *float64 `json:"elo_margin"`
	// Pool counts from 1, and is 0 with no rating. Only ratings of one pool can be compared.
	Pool int    `json:"pool"`
	Note string `json:"note,omitempty"`
	Tally
	// Share is the points won, as a fraction from 0 to 1.
	Share float64 `json:"score"`
	// Opponents is the player's row of the cross-table, in the order of the list.
	Opponents []Opponent `json:"opponents"`
}

// Opponent is a player's results against another.
type Opponent struct {
	Name string `json:"name"`
	Tally
}

// Anchor gives one player's rating, to which the rest of its pool is relative.
type Anchor struct {
	Name string
	Elo  float64
}

// Has reports whether a player has any game that counts.
func (r *Results) Has(name string) bool {
	_, known := r.numbers[name]
	return known
}

// Rate returns the ratings under which the results are likeliest. The zero Anchor is none.
func (r *Results) Rate(anchor Anchor) (*List, error) {
	if len(r.names) == 0 {
		return nil, errors.New(strings.Join(append([]string{"no game can be rated"}, r.notes()...), "; "))
	}
	list := &List{Anchor: anchor.Name, Players: make([]Player, len(r.names)), Notes: append([]string{}, r.notes()...)}
	pairings := r.sortedPairings()
	for _, p := range pairings {
		first, second := &list.Players[p.first], &list.Players[p.second]
		first.Tally, first.Opponents = first.plus(p.Tally), append(first.Opponents, Opponent{r.names[p.second], p.Tally})
		second.Tally, second.Opponents = second.plus(p.reversed()), append(second.Opponents, Opponent{r.names[p.first], p.reversed()})
		list.Games += p.Games()
	}
	for i := range list.Players {
		p := &list.Players[i]
		p.Name, p.Share = r.names[i], p.Points()/float64(p.Games())
	}
	pools, anchored := findPools(len(r.names), pairings), -1
	if anchor.Name != "" {
		if !r.Has(anchor.Name) {
			return nil, fmt.Errorf("the anchor %q is in none of the games that count", anchor.Name)
		}
		anchored = r.numbers[anchor.Name]
		i := slices.IndexFunc(pools, func(p *pool) bool { return slices.Contains(p.members, anchored) })
		if i < 0 {
			return nil, fmt.Errorf("%q cannot be the anchor: it %s", anchor.Name, whyUnrated(&list.Players[anchored]))
		}
		pools = slices.Concat(pools[i:i+1], pools[:i], pools[i+1:])
	}
	for i, p := range pools {
		list.ratePool(i+1, p, slices.Index(p.members, anchored), anchor.Elo)
	}
	list.sort()
	list.explain(len(pools))
	return list, nil
}

// ratePool takes the anchor's place in the pool, which is negative if it has none.
func (l *List) ratePool(number int, p *pool, anchor int, anchorElo float64) {
	f := maximizeLikelihood(p)
	margins, exact := f.margins(anchor)
	if !exact {
		l.Notes = append(l.Notes, fmt.Sprintf("pool %d has %d players, so its error bars take each one's opponents as exactly known, and are too narrow where few games join its parts", number, len(p.members)))
	}
	for i, member := range p.members {
		elo := eloPerStrength * f.strengths[i]
		if anchor >= 0 {
			elo = anchorElo + eloPerStrength*(f.strengths[i]-f.strengths[anchor])
		}
		player := &l.Players[member]
		player.Pool = number
		player.Elo = &elo
		player.Margin = new(eloPerStrength * margins[i])
	}
}

func (l *List) sort() {
	key := func(p *Player) (pool int, merit float64) {
		if p.Elo == nil {
			return len(l.Players), p.Share
		}
		return p.Pool, *p.Elo
	}
	slices.SortFunc(l.Players, func(a, b Player) int {
		poolA, meritA := key(&a)
		poolB, meritB := key(&b)
		return cmp.Or(poolA-poolB, cmp.Compare(meritB, meritA), cmp.Compare(a.Name, b.Name))
	})
	ranks := make(map[string]int, len(l.Players))
	for i, p := range l.Players {
		ranks[p.Name] = i
	}
	for _, p := range l.Players {
		slices.SortFunc(p.Opponents, func(a, b Opponent) int { return ranks[a.Name] - ranks[b.Name] })
	}
}

func whyUnrated(p *Player) string {
	switch p.Games() {
	case p.Wins:
		return "won every game, a perfect score that no finite rating fits"
	case p.Losses:
		return "lost every game, a score that no finite rating fits"
	}
	return "only beat some players and lost to others, and no other results set a limit on either gap"
}

// explain adds the notes on the players outside the first pool.
func (l *List) explain(pools int) {
	var unrated []string
	for i := range l.Players {
		if p := &l.Players[i]; p.Elo == nil {
			p.Note = whyUnrated(p)
			unrated = append(unrated, p.Name+" "+p.Note)
		} else if p.Pool > 1 {
			p.Note = "is not connected to pool 1, and is rated only within its own"
		}
	}
	if pools > 1 {
		l.Notes = append(l.Notes, fmt.Sprintf("the players fall into %d pools that are not connected: between two of them there are no games, or one won them all. Ratings from different pools cannot be compared", pools))
	}
	const maxNamed = 10
	if len(unrated) > maxNamed {
		unrated = []string{fmt.Sprintf("%d players have no rating, since no finite one fits results such as a perfect score", len(unrated))}
	}
	l.Notes = append(l.Notes, unrated...)
}
