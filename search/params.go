package search

// neverDeep, as the least depth of a rule, turns the rule off.
const neverDeep = 99

// params holds every number that shapes the search. Margins are in centipawns,
// depths in plies, and reductions in hundredths of a ply.
//
// A field's tags give its default, which is for chess and which a variant may
// replace; the range that a tuner may try; for a switch, the value at which its
// rule is off; the switch that it depends on; and any name that it once had.
type params struct {
	AspirationDepth  int `default:"4" range:"2 99" off:"99"`
	AspirationWindow int `default:"8" range:"4 80" needs:"AspirationDepth"`

	ReverseFutilityDepth  int `default:"8" range:"0 14" off:"0"`
	ReverseFutilityMargin int `default:"24" range:"5 250" needs:"ReverseFutilityDepth"`
	// ReverseFutilityCorrection is the percent of the correction history's change that is added to the margin.
	ReverseFutilityCorrection int `default:"56" range:"0 200" needs:"ReverseFutilityDepth"`
	// ReverseFutilityGainMargin is taken off the margin if the last move lost ground, and else added to it.
	ReverseFutilityGainMargin int `default:"8" range:"0 40" needs:"ReverseFutilityDepth"`
	// ReverseFutilityPercent is how much of the lead over beta the node returns.
	ReverseFutilityPercent int `default:"30" range:"0 100" needs:"ReverseFutilityDepth"`
	RazorDepth             int `default:"3" range:"0 6" off:"0"`
	RazorMargin            int `default:"188" range:"60 800" needs:"RazorDepth"`

	NullMoveDepth     int `default:"3" range:"1 99" off:"99"`
	NullMoveReduction int `default:"440" range:"150 600" needs:"NullMoveDepth"`
	NullMovePerDepth  int `default:"30" range:"10 50" needs:"NullMoveDepth"`
	// The reduction grows by a ply for each NullMoveEvalDivisor above beta, up to NullMoveMaxEvalPlies.
	NullMoveEvalDivisor  int `default:"100" range:"50 500" needs:"NullMoveDepth"`
	NullMoveMaxEvalPlies int `default:"3" range:"0 8" needs:"NullMoveDepth"`
	NullMoveVerifyDepth  int `default:"14" range:"1 99" off:"99"`
	// The static evaluation must beat beta by NullMoveMargin, less NullMoveMarginPerDepth for each ply.
	NullMoveMargin         int `default:"139" range:"-100 400" needs:"NullMoveDepth"`
	NullMoveMarginPerDepth int `default:"20" range:"0 60" needs:"NullMoveDepth"`

	ProbCutDepth  int `default:"5" range:"5 99" off:"99"`
	ProbCutMargin int `default:"120" range:"50 500" needs:"ProbCutDepth"`
	ProbCutPlies  int `default:"4" range:"2 4" needs:"ProbCutDepth"` // how much shallower it searches
	// TTProbCutMargin is by how much a somewhat shallower TT score must beat beta.
	TTProbCutMargin int `default:"350" range:"150 900" needs:"ProbCutDepth"`

	// In hindsight a move that was reduced by HindsightPlies gets one back if it has improved the
	// evaluation, and any reduced move loses another if it has worsened that by HindsightMargin.
	HindsightPlies  int `default:"3" range:"0 8" off:"0"`
	HindsightMargin int `default:"68" range:"10 300" needs:"HindsightPlies"`

	// UpcomingRepetition scores a position at least as a draw if a move repeats one.
	UpcomingRepetition int `default:"1" range:"0 1" off:"0"`

	// IIR is internal iterative reduction.
	IIRDepth int `default:"4" range:"2 99" off:"99"`

	// Up to AlphaRaiseDepth, each move that raises alpha takes a ply off the moves after it.
	AlphaRaiseDepth int `default:"13" range:"0 30" off:"0"`

	// LMP is late-move pruning. It allows LMPBase moves, and LMPDepthFactor percent of the depth squared.
	LMPDepth       int `default:"8" range:"0 14" off:"0"`
	LMPBase        int `default:"8" range:"1 12" needs:"LMPDepth"`
	LMPDepthFactor int `default:"85" range:"30 250" needs:"LMPDepth"`

	FutilityDepth  int `default:"8" range:"0 14" off:"0"`
	FutilityBase   int `default:"89" range:"10 400" needs:"FutilityDepth"`
	FutilityMargin int `default:"85" range:"20 300" needs:"FutilityDepth"`
	// BadTacticalMargin, for each ply, is the futility margin of a move that loses by SEE.
	BadTacticalMargin  int `default:"129" range:"30 400" needs:"FutilityDepth"`
	HistoryPruneDepth  int `default:"4" range:"0 8" off:"0"`
	HistoryPruneMargin int `default:"5500" range:"500 10000" needs:"HistoryPruneDepth"`

	// SEE is static exchange evaluation.
	SEEPruneDepth     int `default:"9" range:"0 14" off:"0"`
	SEEQuietMargin    int `default:"27" range:"5 100" needs:"SEEPruneDepth"`
	SEETacticalMargin int `default:"135" range:"20 500" needs:"SEEPruneDepth"`

	SingularDepth  int `default:"5" range:"4 99" off:"99"`
	SingularMargin int `default:"22" range:"4 64" needs:"SingularDepth"` // sixteenths of a centipawn for each ply
	// SingularTTPlies is how much shallower than its node an entry may be.
	SingularTTPlies       int `default:"3" range:"1 6" needs:"SingularDepth"`
	DoubleExtensionMargin int `default:"18" range:"2 100" needs:"SingularDepth"`
	MaxDoubleExtensions   int `default:"6" range:"0 14" needs:"SingularDepth"`
	TripleExtensionMargin int `default:"90" range:"20 400" needs:"SingularDepth"`
	// Below SingularDepth, a TT move that is expected to cut off from this far under alpha is extended untested.
	ShallowSingularMargin int `default:"13" range:"0 400" needs:"SingularDepth"`

	// LMR is late-move reduction: LMRBase, and LMRLogFactor times the logarithms of the depth and the move's number.
	LMRDepth                int `default:"2" range:"2 99" off:"99"`
	LMRBase                 int `default:"120" range:"0 200"`
	LMRLogFactor            int `default:"48" range:"15 80"`
	LMRLessIfPV             int `default:"140" range:"0 200" needs:"LMRDepth"`
	LMRLessIfCheck          int `default:"85" range:"0 200" needs:"LMRDepth"`
	LMRLessIfTactical       int `default:"98" range:"0 250" needs:"LMRDepth"`
	LMRMoreIfCutNode        int `default:"130" range:"0 280" needs:"LMRDepth"`
	LMRMoreIfNotImproving   int `default:"95" range:"0 200" needs:"LMRDepth"`
	LMRMoreIfTacticalTTMove int `default:"68" range:"0 200" needs:"LMRDepth"`
	LMRLessIfDeepTT         int `default:"100" range:"0 200" needs:"LMRDepth"`
	LMRMoreIfPVFailedLow    int `default:"70" range:"0 200" needs:"LMRDepth"`
	LMRMoreIfAllNode        int `default:"50" range:"0 200" needs:"LMRDepth"`
	// LMRLessPerCorrection is for each 100 centipawns by which the correction history has changed the evaluation.
	LMRLessPerCorrection int `default:"100" range:"0 400" needs:"LMRDepth"`
	// LMRMoreIfCutoffs applies once the next ply has had LMRCutoffCount beta cutoffs.
	LMRMoreIfCutoffs  int `default:"42" range:"0 200" needs:"LMRDepth"`
	LMRCutoffCount    int `default:"3" range:"1 8" needs:"LMRDepth"`
	LMRHistoryDivisor int `default:"140" range:"30 250"` // history points for each hundredth
	// LMRDeeperMargin is the lead over the best score that earns a deeper re-search.
	LMRDeeperMargin int `default:"65" range:"10 200" needs:"LMRDepth"`
	// With less than LMRShallowerMargin the re-search is shallower.
	LMRShallowerMargin int `default:"8" range:"0 40" needs:"LMRDepth"`

	HistoryBonusBase     int `default:"300" range:"0 800"`
	HistoryBonusPerDepth int `default:"340" range:"50 500"`
	MaxHistoryBonus      int `default:"2300" range:"600 4000"`
	// These percents of the bonus go to the move before a fail low, and against a tactical move that did not cut off.
	FailLowBonusPercent int `default:"100" range:"0 250"`
	CaptureMalusPercent int `default:"170" range:"50 250"`
	// HistorySurprise is the further plies that a cutoff counts for if the evaluation was below beta.
	HistorySurprise int `default:"1" range:"0 1" off:"0"`
	// EvalHistoryWeight is the history points that a quiet move gets for each centipawn that it gains in evaluation.
	EvalHistoryWeight int `default:"8" range:"0 24"`
	// EvalHistoryTempo is what the evaluation usually loses by giving the move away.
	EvalHistoryTempo  int `default:"27" range:"0 120"`
	PawnHistoryWeight int `default:"8" range:"0 16"` // in eighths
	// CaptureGainWeight is the history points that one centipawn of a capture is worth in move ordering.
	CaptureGainWeight int `default:"17" range:"4 48"`

	CorrectionWeight             int `default:"38" range:"0 128"`   // percent, for each correction history
	CorrectionRate               int `default:"320" range:"50 600"` // hundredths of a point, for each centipawn of error and ply
	ContinuationCorrectionWeight int `default:"38" range:"0 128"`

	// Lazy evaluation is for a game whose moves cost far less than its evaluation.
	LazyEvalDepth       int `default:"0" range:"0 14" off:"0"`
	LazyEvalBetaMargin  int `default:"90" range:"10 300" needs:"LazyEvalDepth"`
	LazyEvalAlphaMargin int `default:"150" range:"10 400" needs:"LazyEvalDepth"`

	DeltaMargin     int `default:"156" range:"20 500"`
	QuiescenceMoves int `default:"3" range:"1 12"`
	// QuiescenceEvasions is how many answers to a check are tried before the quiet ones that remain are skipped.
	QuiescenceEvasions int `default:"2" range:"1 4"`
	// QuiescenceSEEMargin is what a move may lose by SEE and still be tried.
	QuiescenceSEEMargin int `default:"110" range:"0 300"`
	// FailFirm takes a score with which quiescence fails high halfway back to beta.
	FailFirm         int `default:"1" range:"0 1" off:"0"`
	QuiescenceDepth  int `default:"16" range:"1 32" off:"1"`
	StandPatBeforeTT int `default:"0" range:"0 1" off:"0"`

	// The proof-number search for mates starts after MateSearchDelay nodes, may then add
	// MateSearchPercent to them, and gives up at a proof number of MateSearchLimit.
	MateSearchLimit   int `default:"60" range:"0 29000" off:"0"`
	MateSearchDelay   int `default:"20000" range:"0 1000000" off:"1000000"`
	MateSearchPercent int `default:"100" range:"0 1000" off:"0"`
	// While either side leads by MateSearchLead, and the halfmove clock is under
	// MateSearchLeadClock, it has another limit and percent.
	MateSearchLeadClock   int `default:"10" range:"0 100" off:"0"`
	MateSearchLead        int `default:"400" range:"0 32000" off:"32000"`
	MateSearchLeadLimit   int `default:"1000" range:"1 29000" off:"1"`
	MateSearchLeadPercent int `default:"200" range:"0 1000" off:"0"`

	// From PrefetchAllDepth, the entries of all quiet moves are prefetched at once. That
	// pays where a move is made in less time than memory takes to answer.
	PrefetchAllDepth int `default:"99" range:"1 99" off:"99"`

	// TimeMovesToGo is the number of moves that sudden death is taken to last.
	TimeMovesToGo        int `default:"22" range:"10 50"`
	TimeIncrementPercent int `default:"75" range:"30 100"`
	TimeHardPercent      int `default:"450" range:"150 800"` // of the soft limit
	// The soft limit is scaled, in percent, by how long the best move has stood, by
	// its share of the nodes, and by the drop in score over TimeScoreDropDivisor.
	TimeStabilityBase    int `default:"130" range:"90 220"`
	TimeStabilityStep    int `default:"7" range:"0 11"`
	TimeNodeShareBase    int `default:"165" range:"150 280"`
	TimeNodeShareFactor  int `default:"135" range:"50 145"`
	TimeScoreDropDivisor int `default:"50" range:"30 400"`
}
