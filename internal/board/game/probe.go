package game

// Evaluator scores the positions of one game for one search thread.
type Evaluator interface {
	// Evaluate returns centipawns for the side to move. It does not allocate.
	Evaluate(Board) int
}

// DecisiveLead is the greatest evaluation that the search corrects by what it has learnt. It takes a greater one as it
// is, so an Evaluator can show the way to a mate there in small steps.
const DecisiveLead = 1200

// Normaliser is an Evaluator whose scores are shown on another scale than the search works in.
type Normaliser interface {
	Normalise(score int) (centipawns int)
}

// Prober is all that the search knows of tablebases. It is safe for use by many goroutines.
type Prober interface {
	// Probe looks up the current position, and allows for its halfmove clock. It
	// does not allocate. The search asks only at the root, one ply from it, and
	// after a move that resets the clock.
	Probe(Board) (result Probe, known bool)
}

// MaxDistance bounds Probe.Distance.
const MaxDistance = 1700

// Probe is a position's result with best play.
type Probe struct {
	// WDL is 1 if the side to move wins, 0 for a draw, and -1 if it loses.
	WDL int
	// Distance falls with each best move of a won game, so a side that keeps it
	// least makes progress. It need not count plies.
	Distance int
	// Cursed is, in a draw, the WDL that there would be without the fifty-move rule, if the tables tell.
	Cursed int
}

// WDLProber is tablebases that give the search a result but no distance, so that progress
// is made at the root. It is made for one search, and is safe for use by all its threads.
type WDLProber interface {
	// ProbeWDL returns the result of a position whose halfmove clock is 0.
	// It may decline if the depth left to search is small. It may make and unmake moves,
	// and allocates only to open a file.
	ProbeWDL(b Board, depth int) (result Probe, known bool)
	// RankRoot ranks some legal moves, given the keys of the positions that could be
	// repeated, or returns nil. If progress is set, a side that always plays one
	// of the highest rank gets the best result that there is.
	RankRoot(b Board, earlier []uint64, moves []Move) (ranked []RankedMove, progress bool)
}

// RankedMove is a root move as the tablebases see it.
type RankedMove struct {
	Move Move
	// Rank is greater for a better move.
	Rank int
	// WDL is the result for the side that makes the move. Unless it is Known, the clock may turn it into a draw.
	WDL   int
	Known bool
	// Cursed is as in Probe. Plies is a win's or a loss's distance to the next move that resets the clock, or 0 if that is unknown.
	Cursed, Plies int
}
