package search

import (
	"context"
	"strings"
	"testing"

	"github.com/cubist-engine/cubist/eval"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/internal/testutil"
	"github.com/cubist-engine/cubist/search/internal/tt"
)

// Each test here holds one rule of the search to what it must never do. Most also
// show the rule at work in a case next to that one, so that neither half can pass idly.

const (
	middlegame = "r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R1BQ1RK1 w - - 0 9"
	queenUp    = "r1b2rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R1BQ1RK1 w - - 0 9"
	smothered  = "6rk/6pp/8/6N1/8/7K/1q6/1q6 w - - 0 1"
	// queenHangs is a queen and a rook down, with the queen there to be taken.
	queenHangs = "r4rk1/pp3ppp/8/3q4/4P3/8/PP3PPP/5RK1 w - - 0 1"
)

// workerAt returns a worker that is ready to search a chess position, with nothing learned.
func workerAt(t *testing.T, fen string, moves ...string) *worker {
	t.Helper()
	e, err := New(Options{HashMB: 1})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(e.Close)
	e.Search(context.Background(), testutil.Game(t, engine.Rules{Variant: "chess"}, fen, moves...), Limits{Depth: 1}, nil)
	e.Clear()
	w := e.workers[0]
	w.shared.halted.Store(false)
	w.root.depth, w.nodes = 20, 0
	return w
}

// beforeTakingAQueen returns a worker at queenHangs. It has the classical evaluation, since a network foresees most of the gain.
func beforeTakingAQueen(t *testing.T) *worker {
	t.Helper()
	w := workerAt(t, queenHangs)
	w.evaluator = eval.Model{Kind: eval.Classical}.New(engine.Rules{Variant: "chess"}, w.board)
	return w
}

// nodeAt returns the root as a node with a null window, just before it is pruned or searched.
func nodeAt(w *worker, beta, depth int) *node {
	n := &node{frame: w.rootFrame(), alpha: beta - 1, beta: beta, depth: depth}
	n.pliesFromNull = max(n.pliesFromNull, 1)
	w.probe(n)
	w.evaluateNode(n)
	n.threats = w.board.Threats()
	return n
}

func moveOf(t *testing.T, w *worker, text string) game.Move {
	t.Helper()
	m, err := w.board.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestReverseFutilityNeedsAMarginForEachPly(t *testing.T) {
	w := workerAt(t, queenUp)
	if !w.canReverseFutilityPrune(nodeAt(w, 0, 3)) {
		t.Error("a queen's lead is not enough")
	}
	if lead := nodeAt(w, 0, 3).estimate; w.canReverseFutilityPrune(nodeAt(w, lead-10, 3)) || w.canReverseFutilityPrune(nodeAt(w, 0, 15)) {
		t.Error("it prunes on a small lead, or far from the leaves")
	}
}

func TestReverseFutilityNeedsLessAfterAMoveThatLostGround(t *testing.T) {
	for lost, want := range map[int]bool{200: true, -200: false} {
		w := workerAt(t, middlegame)
		n := nodeAt(w, 0, 3)
		n.parent.eval, n.improving = lost-n.eval, false
		if n.beta = n.estimate - 3*w.params.ReverseFutilityMargin; w.canReverseFutilityPrune(n) != want {
			t.Errorf("the last move lost %d: pruned is %v", lost, !want)
		}
	}
}

func TestNoNodeIsPrunedInCheckOrOnThePrincipalVariation(t *testing.T) {
	mated := workerAt(t, smothered)
	if score := mated.search(mated.make(mated.rootFrame(), moveOf(t, mated, "Nf7")), -1, 0, 3, true); score != 1-mate {
		t.Errorf("two queens up and mated scores %d", score)
	}
	w := workerAt(t, queenUp)
	w.rootFrame().pliesFromNull = 1
	if w.search(w.rootFrame(), -50, 50, 3, false); w.rootFrame().pvLength == 0 {
		t.Error("a principal node was not searched")
	}
}

func TestNoNodeIsPrunedWhileALongerDefenceIsSought(t *testing.T) {
	w := workerAt(t, queenUp)
	if _, pruned := w.pruneNode(nodeAt(w, 9-mate, 3)); pruned {
		t.Error("an evaluation was taken to refute a mate")
	}
}

func TestRazoringNeverDropsAWinningCapture(t *testing.T) {
	w := beforeTakingAQueen(t)
	n := nodeAt(w, 0, 1)
	n.alpha, n.beta = n.estimate+300, n.estimate+301
	w.params.RazorMargin = 100
	if score, pruned := w.pruneNode(n); !w.canRazor(n) || pruned {
		t.Errorf("pruned with %d against alpha %d", score, n.alpha)
	}
	w = workerAt(t, strings.Replace(queenUp, " w ", " b ", 1))
	if _, pruned := w.pruneNode(nodeAt(w, 400, 1)); !pruned {
		t.Error("a hopeless node was kept")
	}
}

func TestNullMoveIsNeverTriedInZugzwangOrTwiceRunning(t *testing.T) {
	w := workerAt(t, queenUp)
	n := nodeAt(w, 0, 6)
	if !w.canTryNullMove(n) {
		t.Error("no null move with a queen's lead")
	}
	if n.pliesFromNull = 0; w.canTryNullMove(n) {
		t.Error("a null move answers a null move")
	}
	if w = workerAt(t, "8/8/8/2k5/2P5/2K5/7P/8 w - - 0 1"); w.canTryNullMove(nodeAt(w, -2000, 6)) {
		t.Error("a null move in a pawn ending")
	}
}

func TestNullMoveNeverProvesAMate(t *testing.T) {
	// If White could pass, Black would have to allow mate.
	w := workerAt(t, "k7/8/1K6/8/8/8/8/7R w - - 0 1")
	w.params.ReverseFutilityDepth, w.params.RazorDepth, w.params.FutilityDepth, w.params.LMPDepth = 0, 0, 0, 0
	if score := w.searchNullMove(nodeAt(w, 1500, 13)); score != 1500 {
		t.Errorf("a null move scores %d, not beta", score)
	}
}

func TestProbCutNeedsItsMargin(t *testing.T) {
	w := workerAt(t, queenHangs)
	worth := w.search(w.rootFrame(), -infinity, infinity, 2, false)
	w = workerAt(t, queenHangs)
	if score, pruned := w.probCut(nodeAt(w, worth-20, 6)); pruned {
		t.Errorf("a capture worth %d cut off at beta %d", score, worth-20)
	}
	if _, pruned := w.probCut(nodeAt(w, worth-500, 6)); !pruned {
		t.Error("a capture far above beta did not cut off")
	}
}

func TestNoMoveIsPrunedWhileEveryMoveSoFarLoses(t *testing.T) {
	// Most moves allow mate on the back rank, and every rule would prune the few that do not.
	w := workerAt(t, "6k1/5ppp/8/8/8/nn6/6PP/4R2K b - - 0 1")
	w.params.LMPBase, w.params.LMPDepthFactor = 1, 30
	n := nodeAt(w, 20-mate, 2)
	n.ttMove = moveOf(t, w, "Na1")
	for _, scored := range new(game.List).Legal(w.board) {
		if m := scored.Move(); m.From() < 32 {
			w.history.updateQuiet(n.frame, m, maxHistory/2)
		}
	}
	if w.searchMoves(n); n.bestScore <= -decisive {
		t.Errorf("a false mate: %d after %d moves", n.bestScore, n.searched)
	}
}

func TestQuietMovePruningSparesWhatMayMatter(t *testing.T) {
	for name, c := range map[string]struct {
		fen, move                          string
		behind, depth, moveNumber, history int
		pruned                             bool
	}{
		"a late move":                       {middlegame, "h3", 0, 2, 20, 0, true},
		"an early move":                     {middlegame, "h3", 0, 2, 2, 0, false},
		"a late move far from the leaves":   {middlegame, "h3", 0, 12, 200, 0, false},
		"a futile move":                     {middlegame, "h3", 900, 2, 2, 0, true},
		"a move that may just raise alpha":  {middlegame, "h3", 60, 2, 2, 0, false},
		"an evasion, however far behind":    {"4k3/8/q7/8/8/8/8/4K2r w - - 0 1", "Kd2", 900, 2, 2, 0, false},
		"a late and futile good capture":    {queenHangs, "exd5", 900, 2, 20, 0, false},
		"a move with a bad history":         {middlegame, "h3", 0, 2, 2, -maxHistory, true},
		"a bad history far from the leaves": {middlegame, "h3", 0, 7, 2, -3 * maxHistory, false},
		"a move that hangs a piece":         {middlegame, "Bh6", 0, 2, 2, 0, true},
		"a move to a defended square":       {middlegame, "Ne5", 0, 2, 2, 0, false},
		"a sacrifice far from the leaves":   {middlegame, "Bh6", 0, 12, 2, 0, false},
	} {
		w := workerAt(t, c.fen)
		n := nodeAt(w, 0, c.depth)
		if n.searched, n.alpha = c.moveNumber, c.behind; n.eval != noScore {
			n.alpha += n.eval
		}
		if pruned := w.pruneMove(n, moveOf(t, w, c.move), c.history, &movePicker{stage: goodTacticals}); pruned != c.pruned {
			t.Errorf("%s: pruned is %v", name, pruned)
		}
	}
}

func TestAReducedMoveThatBeatsAlphaIsSearchedAgainInFull(t *testing.T) {
	w := workerAt(t, queenUp)
	n := nodeAt(w, 0, 10)
	n.searched, n.bestScore = 30, 2000
	m := moveOf(t, w, "h3")
	w.params.ReverseFutilityDepth, w.params.RazorDepth = 0, 0
	w.make(n.frame, m)
	key := n.child.facts.Key
	if w.lateMoveReduction(n, m, 0) < 2 {
		t.Fatal("a late move is not reduced")
	}
	if w.searchReduced(n, m, 9, 0); w.tt.Probe(key).Depth() < 8 {
		t.Errorf("it was searched to depth %d", w.tt.Probe(key).Depth())
	}
}

func TestRaisingAlphaCostsAPlyOnlyAtMiddlingDepthsAndNeverInAMate(t *testing.T) {
	w := workerAt(t, middlegame)
	for _, c := range []struct {
		alpha, depth int
		want         bool
	}{{20, 6, true}, {mate - 9, 6, false}, {9 - mate, 6, false}, {20, 2, false}, {20, 31, false}} {
		if w.canReduceAfterAlphaRaise(&node{alpha: c.alpha, depth: c.depth}) != c.want {
			t.Errorf("%+v", c)
		}
	}
}

func TestQuiescenceTriesOnlyACaptureThatLosesLittle(t *testing.T) {
	w := workerAt(t, "4k3/2p3p1/3r1p2/8/3R4/8/2B2R2/4K3 w - - 0 1")
	w.params.QuiescenceSEEMargin = 110
	if w.passesDeltaAndSEE(nodeAt(w, -2000, 0), moveOf(t, w, "Rxf6")) {
		t.Error("a rook is given for a pawn")
	}
	w = workerAt(t, "4k3/8/5p2/4p3/8/2B2N2/8/4K3 w - - 0 1")
	w.params.QuiescenceSEEMargin = 140
	if !w.passesDeltaAndSEE(nodeAt(w, -2000, 0), moveOf(t, w, "Nxe5")) {
		t.Error("a knight may not be given for two pawns")
	}
}

func TestQuiescenceNeverStandsPatInCheckOrDropsABigCapture(t *testing.T) {
	w := workerAt(t, smothered)
	if score := w.qsearch(w.make(w.rootFrame(), moveOf(t, w, "Nf7")), -1, 0, 0); score != 1-mate {
		t.Errorf("mated scores %d", score)
	}
	w = beforeTakingAQueen(t)
	alpha := w.evaluate(w.rootFrame()) + 300
	if score := w.qsearch(w.rootFrame(), alpha, alpha+1, 0); score <= alpha {
		t.Errorf("taking a queen scores %d, against alpha %d", score, alpha)
	}
}

func TestAStoredMateCountsFromWhereItIsRead(t *testing.T) {
	w := workerAt(t, middlegame)
	for _, sign := range []int{1, -1} {
		deep, shallow := node{frame: &w.stack[stackOffset+6]}, node{frame: &w.stack[stackOffset+2]}
		deep.facts, shallow.facts = w.board.Facts(), w.board.Facts()
		w.store(&deep, game.NoMove, sign*(mate-9), 5, tt.Exact)
		if w.probe(&shallow); shallow.ttScore != sign*(mate-5) {
			t.Errorf("a mate 3 plies off, read at ply 2, scores %d", shallow.ttScore)
		}
	}
}

func TestAStoredMateNeverOutrunsTheClock(t *testing.T) {
	for fen, trusted := range map[string]bool{"8/8/8/8/8/2k5/7R/K7 w - - 70 90": true, "8/8/8/8/8/2k5/7R/K7 w - - 80 90": false} {
		w := workerAt(t, fen)
		w.store(nodeAt(w, 0, 5), game.NoMove, mate-25, 30, tt.Lower)
		if w.canCutOffByTT(nodeAt(w, 0, 5)) != trusted {
			t.Errorf("%s: a mate in 25 plies is trusted: %v", fen, !trusted)
		}
	}
}

func TestRepetition(t *testing.T) {
	for _, c := range []struct {
		name, played, searched string
		drawn                  bool
	}{
		{"twice inside the search", "", "Nf3 Nf6 Ng1 Ng8 Nf3", true},
		{"the root once more", "", "Nf3 Nf6 Ng1 Ng8", false},
		{"a position of the game once more", "Nf3 Nf6 Ng1 Ng8", "Nf3", false},
		{"a position of the game for the third time", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1", "Ng8", true},
		{"across null moves", "", "Nf3 -- Ng1 -- Nf3", false},
		{"the same squares with other castling rights", "Nf3 Nf6", "Ng5 Ng4 Rg1 Rg8 Rh1 Rh8", false},
	} {
		w := workerAt(t, "", strings.Fields(c.played)...)
		p := w.rootFrame()
		for text := range strings.FieldsSeq(c.searched) {
			if text == "--" {
				p = w.makeNull(p)
			} else {
				p = w.make(p, moveOf(t, w, text))
			}
		}
		if _, ended := w.terminalScore(p); (w.mayBeTerminal(p) && ended) != c.drawn {
			t.Errorf("%s: drawn is %v", c.name, !c.drawn)
		}
	}
}

func TestAnUpcomingRepetitionNeedsAMoveThatReturnsInsideTheSearch(t *testing.T) {
	for line, want := range map[string]bool{
		"a3 a6 Nb1 Nb8 Nc3":                 true,  // Nc6 repeats
		"a3 a6 Nb1 Nb8 Nbd2":                false, // White has not come back
		"Nb1 Nb8 Nc3":                       false, // the root has occurred only once
		"a3 a6 Nb1 Nb8 Ne1 Ne8 Nc3":         false,
		"a3 a6 Nb1 Nb8 Ne1 Nc6 Nc3 Ne8 Nf3": true,
		"a3 a6 Kh1 Qa5 Kg1 Qb4 Kh1 Qb6 Kg1": true, // Qd8, by another way
	} {
		w := workerAt(t, middlegame)
		p := w.rootFrame()
		for text := range strings.FieldsSeq(line) {
			p = w.make(p, moveOf(t, w, text))
		}
		if w.canRepeat(p) != want {
			t.Errorf("%s: want %v", line, want)
		}
	}
}

func TestHindsightChangesOnlyTheDepthOfAReducedMove(t *testing.T) {
	for _, c := range []struct{ reduction, gain, want int }{{0, 300, 5}, {0, -300, 5}, {1, 300, 5}, {4, 300, 6}, {4, -20, 5}, {1, -300, 4}} {
		w := workerAt(t, middlegame)
		n := &node{frame: w.make(w.rootFrame(), moveOf(t, w, "h3")), depth: 5}
		n.parent.reduction, n.parent.eval, n.eval = c.reduction, 0, -c.gain
		if w.reviewLastMove(n); n.depth != c.want {
			t.Errorf("%+v: the depth is %d", c, n.depth)
		}
	}
}

func TestOnlyALowerBoundWellAboveBetaCutsOffFromAShallowerDepth(t *testing.T) {
	for _, c := range []struct {
		score, depth int
		bound        tt.Bound
		want         bool
	}{{600, 7, tt.Lower, true}, {600, 7, tt.Upper, false}, {100, 7, tt.Lower, false}, {600, 2, tt.Lower, false}, {mate - 9, 7, tt.Lower, false}} {
		w := workerAt(t, middlegame)
		w.store(nodeAt(w, 0, 10), game.NoMove, c.score, c.depth, c.bound)
		if w.canTTProbCut(nodeAt(w, 0, 10)) != c.want {
			t.Errorf("%+v", c)
		}
	}
}
