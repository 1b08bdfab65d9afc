package engine

// The search parameters that differ from those of chess. search/params.go says what each does.

// A capture in Cubic Chess also fills a stock, so scores swing further, and the margins are wider.
var cubicSearch = map[string]int{
	"AspirationWindow": 35, "ReverseFutilityMargin": 43, "ReverseFutilityCorrection": 51, "RazorMargin": 397,
	"NullMoveReduction": 350, "NullMovePerDepth": 28, "NullMoveEvalDivisor": 246, "NullMoveMargin": 213,
	"NullMoveMarginPerDepth": 28, "ProbCutMargin": 245, "TTProbCutMargin": 500, "HindsightMargin": 104, "LMPBase": 5,
	"LMPDepthFactor": 119, "FutilityBase": 84, "FutilityMargin": 115, "BadTacticalMargin": 155, "HistoryPruneMargin": 3626,
	"SEEQuietMargin": 40, "SEETacticalMargin": 228, "SingularMargin": 24, "DoubleExtensionMargin": 30, "TripleExtensionMargin": 140,
	"ShallowSingularMargin": 9, "LMRBase": 92, "LMRLogFactor": 41, "LMRLessIfPV": 84, "LMRLessIfCheck": 91,
	"LMRLessIfTactical": 100, "LMRMoreIfCutNode": 125, "LMRMoreIfNotImproving": 62, "LMRMoreIfTacticalTTMove": 64,
	"LMRLessPerCorrection": 70, "LMRMoreIfCutoffs": 64, "LMRHistoryDivisor": 83, "LMRDeeperMargin": 84, "LMRShallowerMargin": 12,
	"HistoryBonusPerDepth": 246, "MaxHistoryBonus": 2034, "EvalHistoryWeight": 6, "EvalHistoryTempo": 58, "CaptureGainWeight": 15,
	"CorrectionWeight": 54, "CorrectionRate": 207, "DeltaMargin": 216, "QuiescenceDepth": 12,
}

// Zugzwang decides Rubik's Checkers, so a pruning rule is on only if it has won a
// match there: LMR, LMP, both kinds of futility, and singular extensions. The game has no static exchange.
// A move costs far less than the NNUE, which is why it evaluates lazily.
var rubiksSearch = map[string]int{
	"RazorDepth": 0, "NullMoveDepth": 99, "ProbCutDepth": 99, "HindsightPlies": 0, "UpcomingRepetition": 0, "IIRDepth": 99,
	"HistoryPruneDepth": 0, "SEEPruneDepth": 0, "TripleExtensionMargin": 400, "ShallowSingularMargin": 400, "LMRLessIfDeepTT": 0,
	"LMRMoreIfPVFailedLow": 0, "LMRMoreIfAlphaRaised": 0, "LMRLessPerCorrection": 0, "LMRShallowerMargin": 0, "HistorySurprise": 0,
	"PawnHistoryWeight": 0, "FailFirm": 0, "MateSearchLimit": 0,

	"AspirationWindow": 18, "ReverseFutilityDepth": 6, "ReverseFutilityMargin": 69, "NullMoveVerifyDepth": 6, "LMPDepthFactor": 104,
	"FutilityDepth": 6, "FutilityBase": 59, "FutilityMargin": 40, "SingularMargin": 14, "DoubleExtensionMargin": 20, "LMRBase": 69,
	"LMRLessIfPV": 85, "LMRLessIfCheck": 90, "LMRLessIfTactical": 94, "LMRMoreIfCutNode": 103, "LMRMoreIfNotImproving": 58,
	"LMRMoreIfTacticalTTMove": 50, "LMRMoreIfCutoffs": 50, "LMRHistoryDivisor": 100, "LMRDeeperMargin": 47,
	"HistoryBonusPerDepth": 220, "EvalHistoryWeight": 4, "EvalHistoryTempo": 48, "CaptureGainWeight": 16, "CorrectionWeight": 46,
	"CorrectionRate": 200, "ContinuationCorrectionWeight": 16, "LazyEvalDepth": 5, "DeltaMargin": 85, "QuiescenceDepth": 6,
	"PrefetchAllDepth": 2, "TimeMovesToGo": 24,

	// These count only if a rule is switched on again.
	"RazorMargin": 160, "NullMoveReduction": 300, "NullMovePerDepth": 25, "NullMoveEvalDivisor": 150, "ProbCutMargin": 120,
	"SEEQuietMargin": 20, "SEETacticalMargin": 60,
}
