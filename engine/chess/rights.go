package chess

import "github.com/cubist-engine/cubist/internal/board/bitboard"

// CanCastle reports whether either side still has a right to castle.
func (p *Position) CanCastle() bool { return p.castling != 0 }

// CastlingRights returns the rooks that may still castle.
func (p *Position) CastlingRights() bitboard.Set { return p.castling }

// EnPassant returns the square on which a capture en passant is legal, or zero.
func (p *Position) EnPassant() bitboard.Square { return p.epSquare }
