package match

import (
	"cmp"
	"strings"

	"github.com/cubist-engine/cubist/protocol/control"
)

// renameParameters gives today's names to the search parameters in a saved state. Those of
// an engine that is another program stay as they are, since that program may be as old as the state.
func renameParameters(settings *Settings, tuned []Parameter) {
	for i, p := range tuned {
		tuned[i].Name = cmp.Or(renamedParameters[p.Name], p.Name)
	}
	for _, e := range settings.Engines {
		for i, option := range e.Options {
			saved, isParameter := strings.CutPrefix(option.Name, control.TuningPrefix)
			if name := renamedParameters[saved]; isParameter && name != "" && e.Command == "" {
				e.Options[i].Name = control.TuningPrefix + name
			}
		}
	}
}

// renamedParameters maps the names in version 1 of a state to today's.
var renamedParameters = map[string]string{
	"NullMoveSurplus":     "NullMoveEvalDivisor",
	"NoTableMoveDepth":    "IIRDepth",
	"LateMoveDepth":       "LMPDepth",
	"LateMoveBase":        "LMPBase",
	"LateMoveGrowth":      "LMPDepthFactor",
	"ExchangePruneDepth":  "SEEPruneDepth",
	"QuietExchangeMargin": "SEEQuietMargin",
	"LoudExchangeMargin":  "SEETacticalMargin",
	"SingularTwiceGap":    "DoubleExtensionMargin",
	"SingularTwiceMost":   "MaxDoubleExtensions",
	"ReductionDepth":      "LMRDepth",
	"ReductionBase":       "LMRBase",
	"ReductionGrowth":     "LMRLogFactor",
	"ReductionOffPV":      "LMRLessIfPV",
	"ReductionCheck":      "LMRLessIfCheck",
	"ReductionLoud":       "LMRLessIfTactical",
	"ReductionCutNode":    "LMRMoreIfCutNode",
	"ReductionWorsening":  "LMRMoreIfNotImproving",
	"ReductionLoudTable":  "LMRMoreIfTacticalTTMove",
	"ReductionHistory":    "LMRHistoryDivisor",
	"DeeperMargin":        "LMRDeeperMargin",
	"HistoryPerDepth":     "HistoryBonusPerDepth",
	"HistoryMost":         "MaxHistoryBonus",
	"CorrectionShare":     "CorrectionWeight",
	"GuessDepth":          "LazyEvalDepth",
	"GuessAbove":          "LazyEvalBetaMargin",
	"GuessBelow":          "LazyEvalAlphaMargin",
	"QuiescenceMargin":    "DeltaMargin",
	"StandPatFirst":       "StandPatBeforeTT",
	"ForeseeAllDepth":     "PrefetchAllDepth",
	"TimeHorizon":         "TimeMovesToGo",
	"TimeIncrement":       "TimeIncrementPercent",
	"TimeHardLimit":       "TimeHardPercent",
}
