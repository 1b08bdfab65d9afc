package chesseval

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/engine/chess"
	"github.com/cubist-engine/cubist/internal/board/bitboard"
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/internal/testutil"
	"github.com/cubist-engine/cubist/search/tablebase"
)

var (
	tableDir = flag.String("tables", "", "check the endings of this `folder`, and not a few that are built for the test")
	oneIn    = flag.Int("one-in", 150, "check one position in this many, at random")
)

type claim int

const (
	anEstimate claim = iota
	aWin
	aDraw
	noWin
)

var ruleClaims = [ruleCount]struct {
	name  string
	claim claim
}{
	bareKingIsMated:       {"a bare king is mated", aWin},
	bareKingMayEscape:     {"a bare king may escape", anEstimate},
	bareKingIsStalemated:  {"a bare king is stalemated", aDraw},
	pawnWins:              {"a pawn wins", aWin},
	pawnDraws:             {"a pawn draws", aDraw},
	bishopAndPawnWin:      {"bishop and pawn win", aWin},
	bishopAndPawnDraw:     {"bishop and pawn draw", aDraw},
	queenAgainstRook:      {"queen against rook", anEstimate},
	tooLittleToMate:       {"too little to mate", noWin},
	tooLittleToForceMate:  {"too little to force mate", anEstimate},
	rookPawnsAreHeld:      {"rook pawns are held", noWin},
	rookPawnsMayBeHeld:    {"rook pawns may be held", anEstimate},
	pawnHoldsQueen:        {"a pawn holds a queen", noWin},
	pawnMayHoldQueen:      {"a pawn may hold a queen", anEstimate},
	rookHasFortress:       {"a rook has a fortress", anEstimate},
	smallLeadWithoutPawns: {"a small lead without pawns", anEstimate},
	onlyPawnsHelpToMate:   {"only pawns help to mate", anEstimate},
}

// tally counts, for each rule, the positions that the side it speaks of loses, draws and wins.
type tally struct {
	results [ruleCount][3]int64
	faults  []string
}

// judgeRules applies the rules as CorrectEndgame does, but to both sides, since an evaluation may favour either.
func (c *tally) judgeRules(board *chess.Board, prober game.Prober) {
	p := board.Position()
	sides := [2]material{materialOf(p, chess.White), materialOf(p, chess.Black)}
	for strong := range chess.Color(2) {
		if r, score := knownEnding(p, &sides[strong], &sides[strong^1]); r != noRule {
			c.count(board, prober, strong, r, score)
			return
		}
	}
	for strong := range chess.Color(2) {
		if r, scale := drawishEnding(p, &sides[strong], &sides[strong^1]); r != noRule && p.Army(strong).Many() {
			c.count(board, prober, strong, r, scale)
		}
	}
}

// classicalJudge returns the same for the one rule by which the classical evaluation gives a side no chance.
func classicalJudge(cubic bool) judge {
	e := New(ChessWeights(), cubic)
	return func(c *tally, board *chess.Board, prober game.Prober) {
		e.Parts(board)
		for strong := range chess.Color(2) {
			if board.Position().Army(strong).Many() && e.scaleFactor(&e.sides[strong], &e.sides[strong^1]) == scaleDraw {
				c.count(board, prober, strong, tooLittleToMate, scaleDraw)
			}
		}
	}
}

type judge func(*tally, *chess.Board, game.Prober)

func (c *tally) count(board *chess.Board, prober game.Prober, strong chess.Color, r rule, value int) {
	result, known := prober.Probe(board)
	if !known { // It is mate, and the search evaluates no such position.
		return
	}
	if board.Position().Side() != strong {
		result.WDL = -result.WDL
	}
	c.results[r][result.WDL+1]++
	holds := [...]bool{anEstimate: value != 0, aWin: result.WDL > 0, aDraw: result.WDL == 0, noWin: result.WDL <= 0}
	if !holds[ruleClaims[r].claim] {
		c.faults = append(c.faults, fmt.Sprintf("%s is false of %s", ruleClaims[r].name, board.FEN()))
	}
}

// forPositions visits one in some of the legal positions of an ending such as KP+RvKN, with White to move and the white king on the files a to d.
// The other positions are mirror images of these, or are those of the ending with the colours swapped.
func forPositions(name string, cubic bool, oneIn int, visit func(*chess.Board)) {
	white, black, _ := strings.Cut(name, "v")
	whiteMen, whiteStock, _ := strings.Cut(white, "+")
	blackMen, blackStock, _ := strings.Cut(strings.ToLower(black), "+")
	// The kings change fastest, since a table keeps those positions together.
	men, suffix := "Kk"+whiteMen[1:]+blackMen[1:], " w"
	if cubic {
		suffix = "[" + whiteStock + blackStock + "] w"
	}
	random, empty := rand.New(rand.NewPCG(1, 2)), strings.Repeat("/11111111", 8)[1:]
	for index := random.IntN(oneIn); index < 1<<(6*len(men)-1); index += 1 + random.IntN(2*oneIn-1) {
		cells, occupied, previous := []byte(empty), set(0), square(0)
		// Each man has six bits, once the white king has been given its missing one.
		squares := index>>2<<3 | index&3
		for i := range men {
			s := square(squares >> (6 * i) & 63)
			if isRepeat := i > 0 && men[i] == men[i-1] && s < previous; !isRepeat {
				cells[9*(7-s>>3)+s&7] = men[i]
				occupied |= bitboard.Of(s)
			}
			previous = s
		}
		if occupied.Count() < len(men) {
			continue
		}
		if board, _, err := chess.NewBoard(string(cells)+suffix, chess.Rules{Cubic: cubic}); err == nil {
			visit(board)
		}
	}
}

func tablesFor(t *testing.T, g *engine.Game, endings ...string) *tablebase.Set {
	dir := *tableDir
	if dir == "" {
		dir = t.TempDir()
		for _, name := range endings {
			if err := tablebase.BuildEnding(t.Context(), dir, g, name, tablebase.Work{Threads: 2}); err != nil {
				t.Fatal(err)
			}
		}
	}
	set, err := tablebase.OpenFor(dir, g)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

// audit judges the positions of one ending.
func audit(name string, cubic bool, prober game.Prober, judge judge) (c tally) {
	// In most Cubic endings no rule applies, which the material alone decides. A sample shows that.
	const sampleOneIn = 2000
	visit := func(board *chess.Board) { judge(&c, board, prober) }
	forPositions(name, cubic, sampleOneIn, visit)
	if cubic && c.results == (tally{}).results {
		return c
	}
	c = tally{}
	forPositions(name, cubic, *oneIn, visit)
	return c
}

func TestNoEndingRuleContradictsTheTables(t *testing.T) {
	auditAll(t, func(bool) judge { return (*tally).judgeRules })
}

func TestTheClassicalEvaluationCallsNoWinADraw(t *testing.T) { auditAll(t, classicalJudge) }

func auditAll(t *testing.T, newJudge func(cubic bool) judge) {
	for variant, endings := range map[string][]string{
		"chess": {"KBPvK", "KQvKP"},
		"cubic": {"KBP+BNvK", "KPP+BvK", "KP+RvK", "KP+NvKR"},
	} {
		t.Run(variant, func(t *testing.T) {
			g := testutil.Game(t, engine.Rules{Variant: variant}, "")
			set := tablesFor(t, g, endings...)
			stats, err := set.Stats(g)
			if err != nil {
				t.Fatal(err)
			}
			start, _ := g.Snapshot(0)
			tallies := make([]tally, len(stats))
			var group errgroup.Group
			group.SetLimit(runtime.GOMAXPROCS(0))
			for i, ending := range stats {
				group.Go(func() error {
					tallies[i] = audit(ending.Name, variant == "cubic", set.Prober(start), newJudge(variant == "cubic"))
					return nil
				})
			}
			_ = group.Wait()
			var total tally
			for i, c := range tallies {
				for r := range c.results {
					for result, count := range c.results[r] {
						total.results[r][result] += count
					}
				}
				if len(c.faults) > 0 {
					t.Errorf("%s has %d faults: %s", stats[i].Name, len(c.faults), c.faults[len(c.faults)/2])
				}
			}
			for r, results := range total.results {
				if results != [3]int64{} {
					t.Logf("%-28s %12d won %12d drawn %12d lost", ruleClaims[r].name, results[2], results[1], results[0])
				}
			}
			if total.results[tooLittleToMate][1] == 0 {
				t.Error("too few positions were checked")
			}
		})
	}
}

// The rook cannot be saved without stalemate, and the pawn alone is a draw. A sample misses these positions.
func TestARookUnderAttackIsNoKnownWinInCubic(t *testing.T) {
	for _, fen := range []string{"8/8/8/8/8/2K5/kP6/1R6[] w", "8/8/8/8/8/k1K5/1P6/1R6[] b"} {
		board, _ := testutil.Game(t, engine.Rules{}, fen).Snapshot(0)
		p := board.(*chess.Board).Position()
		strong, weak := materialOf(p, chess.White), materialOf(p, chess.Black)
		if r, _ := knownEnding(p, &strong, &weak); r != bareKingMayEscape {
			t.Errorf("%s: %s", fen, ruleClaims[r].name)
		}
	}
}

func TestTheLongestMateWithBishopAndPawnIsADecisiveLead(t *testing.T) {
	board, _ := testutil.Game(t, engine.Rules{}, "8/k3K3/8/8/8/8/2P5/1B6[] b").Snapshot(0)
	r, score := bishopAndPawnAgainstKing(board.(*chess.Board).Position(), chess.White)
	if r != bishopAndPawnWin || score <= game.DecisiveLead {
		t.Errorf("%s, with a score of %d", ruleClaims[r].name, score)
	}
}

// In each pair the kings are as far apart, and the bare one is on the diagonal between the corners that the bishop cannot reach.
func TestBishopAndKnightGainByTheEdgeAndByTheKnightsApproach(t *testing.T) {
	score := func(placement string) int {
		board, _ := testutil.Game(t, engine.Rules{Variant: engine.Chess}, placement+" w - - 0 1").Snapshot(0)
		return CorrectEndgame(board, 0)
	}
	for _, c := range []struct{ name, better, worse string }{
		{"the edge", "k7/8/2K5/8/3N4/8/8/2B5", "8/8/2K5/8/4k3/8/8/2B4N"},
		{"the knight", "k7/8/2K5/8/3N4/8/8/2B5", "k7/8/2K5/8/8/8/8/2B4N"},
	} {
		if better, worse := score(c.better), score(c.worse); better <= worse {
			t.Errorf("%s: %d is not above %d", c.name, better, worse)
		}
	}
}
