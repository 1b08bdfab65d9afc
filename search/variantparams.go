package search

import "github.com/cubist-engine/cubist/engine"

// variantParams returns the parameters that differ from those of chess. params.go says what each does.
func variantParams(variant string) map[string]int {
	switch variant {
	case engine.Cubic:
		return cubicParams
	case engine.Rubiks:
		return rubiksParams
	}
	return nil
}

// A capture in Cubic Chess also fills a stock, so scores swing further, and the margins are wider.
var cubicParams = map[string]int{
	"AspirationWindow": 14, "ReverseFutilityMargin": 40, "ReverseFutilityCorrection": 51, "ReverseFutilityGainMargin": 12,
	"RazorMargin": 397, "NullMoveReduction": 400, "NullMovePerDepth": 28, "NullMoveEvalDivisor": 125, "NullMoveMargin": 213,
	"NullMoveMarginPerDepth": 28, "ProbCutMargin": 165, "TTProbCutMargin": 500, "HindsightMargin": 104, "LMPBase": 7,
	"LMPDepthFactor": 100, "FutilityBase": 40, "FutilityMargin": 115, "BadTacticalMargin": 155, "HistoryPruneMargin": 5900,
	"SEEQuietMargin": 90, "SEETacticalMargin": 340, "SingularMargin": 33, "DoubleExtensionMargin": 30, "TripleExtensionMargin": 140,
	"ShallowSingularMargin": 9, "LMRBase": 130, "LMRLogFactor": 41, "LMRLessIfPV": 135, "LMRLessIfCheck": 91,
	"LMRLessIfTactical": 100, "LMRMoreIfCutNode": 125, "LMRMoreIfTacticalTTMove": 64, "LMRLessPerCorrection": 70,
	"LMRMoreIfCutoffs": 48, "LMRHistoryDivisor": 95, "LMRDeeperMargin": 125, "LMRShallowerMargin": 12, "HistoryBonusPerDepth": 320,
	"EvalHistoryWeight": 6, "EvalHistoryTempo": 58, "CaptureGainWeight": 15, "CorrectionWeight": 44, "CorrectionRate": 207,
	"DeltaMargin": 216, "QuiescenceEvasions": 1, "QuiescenceSEEMargin": 165, "QuiescenceDepth": 12, "TimeNodeShareBase": 190, "TimeScoreDropDivisor": 70,
}

// Zugzwang decides Rubik's Checkers, so a pruning rule is on only if it has won a match there:
// LMR, LMP, IIR, both kinds of futility, and singular extensions. The game has no static exchange.
// A move costs far less than the NNUE, which is why its quiescence evaluates lazily.
var rubiksParams = map[string]int{
	"RazorDepth": 0, "NullMoveDepth": 99, "ProbCutDepth": 99, "HindsightPlies": 0, "UpcomingRepetition": 0,
	"HistoryPruneDepth": 0, "SEEPruneDepth": 0, "ShallowSingularMargin": 400, "LMRLessIfDeepTT": 0,
	"LMRMoreIfPVFailedLow": 0, "LMRLessPerCorrection": 0, "LMRShallowerMargin": 0,
	"PawnHistoryWeight": 0, "MateSearchLimit": 0, "ReverseFutilityGainMargin": 0, "AlphaRaiseDepth": 0,

	"AspirationWindow": 18, "ReverseFutilityDepth": 6, "ReverseFutilityMargin": 55, "ReverseFutilityPercent": 50,
	"NullMoveVerifyDepth": 6, "LMPBase": 4, "LMPDepthFactor": 104, "FutilityDepth": 6, "FutilityBase": 59, "FutilityMargin": 30,
	"SingularDepth": 4, "SingularMargin": 14, "DoubleExtensionMargin": 20, "LMRBase": 100, "LMRLogFactor": 45, "LMRLessIfPV": 85,
	"LMRLessIfCheck": 90, "LMRLessIfTactical": 94, "LMRMoreIfCutNode": 103,
	"LMRMoreIfTacticalTTMove": 50, "LMRMoreIfCutoffs": 50, "LMRHistoryDivisor": 100, "LMRDeeperMargin": 47, "HistoryBonusBase": 0,
	"HistoryBonusPerDepth": 220, "MaxHistoryBonus": 2000, "FailLowBonusPercent": 50, "CaptureMalusPercent": 100,
	"EvalHistoryWeight": 4, "EvalHistoryTempo": 48, "CaptureGainWeight": 16, "CorrectionWeight": 46, "CorrectionRate": 200,
	"ContinuationCorrectionWeight": 16, "LazyEvalDepth": 1, "DeltaMargin": 85, "QuiescenceSEEMargin": 0, "QuiescenceDepth": 6,
	"QuiescenceEvasions": 1, "PrefetchAllDepth": 2, "TimeMovesToGo": 24, "TimeNodeShareBase": 190, "TimeScoreDropDivisor": 120,

	// These count only if a rule is switched on again.
	"RazorMargin": 160, "NullMoveReduction": 300, "NullMovePerDepth": 25, "NullMoveEvalDivisor": 150, "ProbCutMargin": 120,
	"SEEQuietMargin": 20, "SEETacticalMargin": 60,
}
