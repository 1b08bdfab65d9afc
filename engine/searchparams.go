package engine

// The search parameters that differ from those of chess. search/params.go says what each does.

// A capture in Cubic Chess also fills a stock, so scores swing further, and the margins are wider.
var cubicSearch = map[string]int{
	"AspirationWindow": 24, "ReverseFutilityMargin": 100, "RazorMargin": 380, "ProbCutMargin": 280,
	"NullMoveReduction": 360, "NullMovePerDepth": 28, "NullMoveEvalDivisor": 260,
	"LMPBase": 4, "LMPDepthFactor": 110, "FutilityBase": 150, "FutilityMargin": 130,
	"SEEQuietMargin": 36, "SEETacticalMargin": 150, "SingularMargin": 24, "DoubleExtensionMargin": 30,
	"LMRLessIfCheck": 100, "LMRMoreIfTacticalTTMove": 60, "LMRDeeperMargin": 80,
	"DeltaMargin": 200, "QuiescenceDepth": 12, "NullMoveMargin": 180, "NullMoveMarginPerDepth": 28, "TTProbCutMargin": 500,
	"HindsightMargin": 110, "BadTacticalMargin": 180, "TripleExtensionMargin": 140, "ShallowSingularMargin": 40,
	"LMRLessPerCorrection": 70, "LMRShallowerMargin": 12, "EvalHistoryWeight": 6, "EvalHistoryTempo": 70,
}

// Zugzwang decides Rubik's Checkers, so a pruning rule is on only if it has won a
// match there: LMR, LMP and singular extensions. The game has no static exchange.
// A move costs far less than the NNUE, which is why it evaluates lazily.
var rubiksSearch = map[string]int{
	"ReverseFutilityDepth": 0, "RazorDepth": 0, "NullMoveDepth": 99, "ProbCutDepth": 99, "IIRDepth": 99,
	"FutilityDepth": 0, "HistoryPruneDepth": 0, "SEEPruneDepth": 0, "MateSearchLimit": 0,
	"HindsightPlies": 0, "UpcomingRepetition": 0, "FailFirm": 0, "HistorySurprise": 0, "EvalHistoryWeight": 0, "PawnHistoryWeight": 0,
	"ContinuationCorrectionWeight": 0, "LMRLessPerCorrection": 0, "LMRShallowerMargin": 0, "LMRLessIfDeepTT": 0,
	"LMRMoreIfPVFailedLow": 0, "LMRMoreIfAlphaRaised": 0, "TripleExtensionMargin": 400, "ShallowSingularMargin": 400,

	"AspirationWindow": 12, "SingularMargin": 12, "DoubleExtensionMargin": 15,
	"LMRBase": 60, "LMRMoreIfCutNode": 100, "LMRMoreIfNotImproving": 50, "LMRMoreIfCutoffs": 50,
	"LMRMoreIfTacticalTTMove": 50, "LMRDeeperMargin": 40,
	"LazyEvalDepth": 5, "DeltaMargin": 60, "QuiescenceDepth": 6, "PrefetchAllDepth": 2, "TimeMovesToGo": 24,

	// These count only if a rule is switched on again.
	"ReverseFutilityMargin": 50, "RazorMargin": 160, "ProbCutMargin": 120,
	"NullMoveReduction": 300, "NullMovePerDepth": 25, "NullMoveEvalDivisor": 150, "NullMoveVerifyDepth": 6,
	"FutilityBase": 60, "FutilityMargin": 50, "SEEQuietMargin": 20, "SEETacticalMargin": 60,
}
