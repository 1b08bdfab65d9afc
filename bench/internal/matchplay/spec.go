package matchplay

import (
	"github.com/cubist-engine/cubist/bench/internal/fingerprint"
	"github.com/cubist-engine/cubist/bench/internal/player"
	"github.com/cubist-engine/cubist/bench/internal/referee"
)

// Kind is the kind of a match's job. Its spec, requests and results are JSON.
const Kind = "match"

// Spec is what a worker is told of a match. It has no command, argument or path.
type Spec struct {
	Conditions referee.Conditions `json:"terms"`
	Engines    []EngineSpec       `json:"entrants"`
	// Speed is the last engine's nodes a second on the coordinator's machine, which the time controls are
	// for. If it is zero, workers do not scale them.
	Speed float64 `json:"speed,omitempty"`
	// Tablebases and Syzygy are the digests of the referee's tables.
	Tablebases string `json:"referee_tables,omitempty"`
	Syzygy     string `json:"referee_syzygy,omitempty"`
}

// EngineSpec is an engine with hashes in place of its command and its files.
type EngineSpec struct {
	player.Engine
	Build fingerprint.Build `json:"build"`
	// Network is the digest of its EvalFile, and Tablebases that of its TablebasePath.
	Network    string `json:"network,omitempty"`
	Tablebases string `json:"tables,omitempty"`
}

// Request asks for some games from one opening.
type Request struct {
	// Page is the digest of a file that lists openings, and Index the place of this one in it.
	Page  string `json:"page"`
	Index int    `json:"line"`
	// Games has the numbers of White's engine and of Black's.
	Games [][2]int `json:"games"`
}

// Result is the games of a request, and the factor by which the worker scaled the time controls.
type Result struct {
	Scale float64 `json:"scale"`
	Games []Game  `json:"games"`
}

// Game is a finished game. Sides has the numbers of White's engine and of Black's.
type Game struct {
	Sides  [2]int         `json:"sides"`
	Record referee.Record `json:"record"`
}
