//go:build !amd64

package chesseval

import "github.com/cubist-engine/cubist/engine/chess"

func fill(planes []set, p *chess.Position) { fillPortable(planes, p) }
