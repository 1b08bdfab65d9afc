package testutil

import (
	"math/rand/v2"
	"strings"

	"github.com/cubist-engine/cubist/engine"
)

// RandomEnding returns an unfinished game in an ending such as KRvKP, with either colour as the first side.
func RandomEnding(random *rand.Rand, rules engine.Rules, name string) *engine.Game {
	for {
		white, black, _ := strings.Cut(name, "v")
		if random.IntN(2) == 0 {
			white, black = black, white
		}
		cells, squares := []byte(strings.Repeat("1", 64)), random.Perm(64)
		for i, letter := range []byte(white + strings.ToLower(black)) {
			cells[squares[i]] = letter
		}
		ranks := make([]string, 8)
		for i := range ranks {
			ranks[i] = string(cells[8*i:][:8])
		}
		g, err := engine.NewGame(rules, strings.Join(ranks, "/")+[]string{" w", " b"}[random.IntN(2)])
		if err == nil && len(g.LegalMoves()) > 0 {
			return g
		}
	}
}
