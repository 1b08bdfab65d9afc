// Package tuning is the one place for the search's tunable numbers. It imports
// only the contract between games and search.
package tuning

// Values holds the numbers for one style of game. Each field's tags give its
// value for the Orthodox, Recycling and Zugzwang styles, and the range that a
// tuner may try. Margins are in centipawns, depths in plies, and reductions in
// hundredths of a ply. A rule that applies up to a depth is off at 0; one that
// applies from a depth is off at 99.
type Values struct {
	AspirationDepth  int `values:"4 4 4" range:"2 99"`
	AspirationWindow int `values:"14 24 12" range:"4 80"`

	ReverseFutilityDepth  int `values:"8 8 0" range:"0 14"`
	ReverseFutilityMargin int `values:"70 100 50" range:"20 250"`
	RazorDepth            int `values:"3 3 0" range:"0 6"`
	RazorMargin           int `values:"240 380 160" range:"60 800"`

	NullMoveDepth       int `values:"3 3 99" range:"1 99"`
	NullMoveReduction   int `values:"380 360 300" range:"150 600"`
	NullMovePerDepth    int `values:"30 28 25" range:"10 50"`
	NullMoveSurplus     int `values:"180 260 150" range:"50 500"`
	NullMoveVerifyDepth int `values:"14 14 6" range:"1 99"`

	ProbCutDepth     int `values:"5 5 99" range:"5 99"`
	ProbCutMargin    int `values:"180 280 120" range:"50 500"`
	NoTableMoveDepth int `values:"4 4 99" range:"2 99"`

	LateMoveDepth       int `values:"8 8 8" range:"0 14"`
	LateMoveBase        int `values:"3 4 3" range:"1 12"`
	LateMoveGrowth      int `values:"100 110 100" range:"30 250"`
	FutilityDepth       int `values:"8 8 0" range:"0 14"`
	FutilityBase        int `values:"100 150 60" range:"10 400"`
	FutilityMargin      int `values:"90 130 50" range:"20 300"`
	HistoryPruneDepth   int `values:"4 4 0" range:"0 8"`
	HistoryPruneMargin  int `values:"3000 3000 3000" range:"500 10000"`
	ExchangePruneDepth  int `values:"9 9 0" range:"0 14"`
	QuietExchangeMargin int `values:"22 36 20" range:"5 100"`
	LoudExchangeMargin  int `values:"95 150 60" range:"20 300"`

	SingularDepth     int `values:"6 6 6" range:"4 99"`
	SingularMargin    int `values:"16 24 12" range:"4 64"` // sixteenths of a centipawn for each ply
	SingularTwiceGap  int `values:"18 30 15" range:"2 100"`
	SingularTwiceMost int `values:"6 6 6" range:"0 14"`

	ReductionDepth     int `values:"2 2 2" range:"2 99"`
	ReductionBase      int `values:"80 80 60" range:"0 200"`
	ReductionGrowth    int `values:"42 42 42" range:"15 80"`
	ReductionOffPV     int `values:"90 90 90" range:"0 200"`
	ReductionCutNode   int `values:"130 130 100" range:"0 280"`
	ReductionWorsening int `values:"60 60 50" range:"0 200"`
	ReductionCheck     int `values:"90 100 90" range:"0 200"`
	ReductionLoud      int `values:"100 100 100" range:"0 250"`
	ReductionLoudTable int `values:"70 60 50" range:"0 200"`
	ReductionHistory   int `values:"90 90 90" range:"30 250"` // history points for each hundredth
	DeeperMargin       int `values:"50 80 40" range:"10 200"`

	HistoryPerDepth int `values:"220 220 220" range:"50 500"`
	HistoryMost     int `values:"2000 2000 2000" range:"600 4000"`
	CorrectionShare int `values:"48 48 48" range:"0 128"` // hundredths, for each pattern

	GuessDepth int `values:"0 0 5" range:"0 14"`
	GuessAbove int `values:"90 90 90" range:"10 300"`
	GuessBelow int `values:"150 150 150" range:"10 400"`

	QuiescenceMargin int `values:"140 200 60" range:"20 500"`
	QuiescenceMoves  int `values:"3 3 3" range:"1 12"`
	StandPatFirst    int `values:"1 1 1" range:"0 1"`
	QuiescenceDepth  int `values:"16 12 6" range:"1 32"`

	ForeseeAllDepth int `values:"99 99 2" range:"1 99"`

	TimeHorizon   int `values:"22 22 24" range:"10 50"`      // moves that sudden death is taken to last
	TimeIncrement int `values:"75 75 75" range:"30 100"`     // percent of the increment to spend
	TimeHardLimit int `values:"450 450 450" range:"150 800"` // percent of the soft limit
}
