package prover

import (
	"errors"
	"fmt"
	"math/bits"
	"sync"

	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/sys/blockfile"
	"github.com/cubist-engine/cubist/internal/sys/memory"
)

// Claim is what some sets are for: that a side with some pieces holds against some, inside a region.
type Claim struct {
	Defender  uint8  `json:"defender"`
	Defenders int    `json:"defenders"`
	Attackers int    `json:"attackers"`
	Region    Region `json:"region"`
}

// Sets is the positions that a defender holds, with the attacker to move.
type Sets struct {
	Claim
	geometry
	index *indexTables
	grid  checkers.Grid
	// armies is by the two counts, like slices, but has some for no attackers too.
	armies [MaxPieces + 1][MaxPieces + 1]*army
	// slices is by the defender's count and the attacker's, and order has each after all that it can lead to.
	slices [MaxPieces + 1][MaxPieces + 1]*slice
	order  []*slice
	// supplement is positions that are held although no slice has them.
	supplement map[checkers.State]bool
	// vectors chooses the vector code.
	vectors    bool
	retraction retraction
}

// slice is a bit for each position of the region with certain counts of pieces.
type slice struct {
	*army
	defenders, attackers int
	// nodes is the attacker's placements in a block, among the squares that the defender leaves free.
	nodes                int
	attackerPlacements   func() []set
	rowWords, blockWords int
	words                []uint64
	// memory or file holds the words.
	memory *memory.Block[uint64]
	file   *blockfile.File
	// summary is nil until the finished slice has been read.
	summary *Summary
}

// NewSets lays out the slices of a claim. They take no memory until they are proved or opened.
func NewSets(grid *checkers.Grid, claim Claim) (*Sets, error) {
	switch squares := grid.Playable.Count(); {
	case squares > MaxSquares || max(claim.Defenders, claim.Attackers) > MaxPieces:
		return nil, fmt.Errorf("a region needs a board of at most %d dark squares, and at most %d pieces a side", MaxSquares, MaxPieces)
	case min(claim.Defenders, claim.Attackers) < 1 || claim.Defenders+claim.Attackers > squares || claim.Defender > 1 || !claim.Region.isValid():
		return nil, errors.New("the region or its counts of pieces are out of range")
	}
	s := &Sets{Claim: claim, geometry: newGeometry(grid, claim.Defender), index: sharedIndexTables(), grid: *grid, vectors: hasVectors(), retraction: retraction{words: 160, growth: 2}}
	s.supplement = map[checkers.State]bool{}
	for d := max(claim.Defenders-claim.Region.Loss, 1); d <= claim.Defenders; d++ {
		s.armies[d][0] = newArmy(&s.geometry, claim.Region, d, 0)
		for a := 1; a <= min(claim.Attackers, d+claim.Region.Deficit); a++ {
			s.armies[d][a] = s.armies[d][a-1]
			if a == claim.Region.Extension.Attackers {
				s.armies[d][a] = newArmy(&s.geometry, claim.Region, d, a)
			}
			c := &slice{army: s.armies[d][a], defenders: d, attackers: a, nodes: s.index.choose[s.squares-d][a]}
			c.attackerPlacements = sync.OnceValue(func() []set { return checkers.Combinations(s.squares-d, a) })
			c.rowWords = s.rowWords(d, a)
			c.blockWords = (c.rowWords*len(c.faces) + lanes - 1) &^ (lanes - 1)
			s.slices[d][a], s.order = c, append(s.order, c)
		}
	}
	return s, nil
}

// Free gives back the memory of the slices.
func (s *Sets) Free() {
	for _, c := range s.order {
		c.free()
	}
}

func (c *slice) free() {
	if c.memory != nil {
		c.memory.Free()
	}
	c.words, c.memory, c.file, c.summary = nil, nil, nil, nil
}

func (c *slice) bytes() int { return 8 * c.blockWords * len(c.placements) }

// positions returns how many the slice has room for.
func (c *slice) positions() int { return len(c.placements) * c.nodes * len(c.faces) << c.attackers }

// Positions returns how many the slices have room for.
func (s *Sets) Positions() (positions int) {
	for _, c := range s.order {
		positions += c.positions()
	}
	return positions
}

func (c *slice) countHeld() (held int) {
	for _, word := range c.words {
		held += bits.OnesCount64(word)
	}
	return held
}

func (s *Sets) rowWords(defenders, attackers int) int {
	return (s.index.choose[s.squares-defenders][attackers]<<attackers + 63) / 64
}

func (c *slice) block(block int) rows {
	return rows{c.words[block*c.blockWords:][:c.blockWords], len(c.faces), c.rowWords}
}

// locate returns the slice and the bit of a position with the attacker to move, or nil outside the region.
func (s *Sets) locate(state checkers.State) (c *slice, bit int) {
	mine, theirs := s.Dense(state.Foe), s.Dense(state.Own)
	if count(mine) > MaxPieces || count(theirs) > MaxPieces || state.Side == s.Defender {
		return nil, 0
	}
	c, men := s.slices[count(mine)][count(theirs)], ^s.Dense(state.Kings)
	block, face, inside := s.locateRow(mine, men, count(theirs))
	if c == nil || !inside {
		return nil, 0
	}
	return c, c.bitOf(block, face, s.index.rank(s.index.extract(theirs, ^mine)), int(s.index.extract(men, theirs)))
}

// locateRow finds the defender's pieces among those that the region allows against some number of attackers.
func (s *Sets) locateRow(mine, men set, attackers int) (block, face int, inside bool) {
	a := s.armies[count(mine)][attackers]
	if a == nil {
		return 0, 0, false
	}
	block = int(a.blockOf[s.index.rank(mine)])
	face = int(a.faceOf[uint8(s.index.extract(men, mine))])
	return block, face, block >= 0 && face >= 0
}

// bitOf returns the bit of a position, given which of the attacker's pieces are men.
func (c *slice) bitOf(block, face, node, men int) int {
	layout := rows{faces: len(c.faces), rowWords: c.rowWords}
	inRow := node<<(c.attackers&63) + men
	return 64*(block*c.blockWords+layout.wordOf(face, inRow>>6)) + inRow&63
}

// stateAt is the reverse of locate.
func (s *Sets) stateAt(c *slice, bit int) checkers.State {
	mine, word := c.placements[bit/64/c.blockWords], bit/64%c.blockWords
	firstFace := word / (lanes * c.rowWords) * lanes
	word, stride := word-firstFace*c.rowWords, min(len(c.faces)-firstFace, lanes)
	inRow := 64*(word/stride) + bit%64
	theirs := deposit(c.attackerPlacements()[inRow>>c.attackers], ^mine)
	men := deposit(c.faces[firstFace+word%stride], mine) | deposit(set(inRow)&(1<<c.attackers-1), theirs)
	return checkers.State{Own: s.Sparse(theirs), Foe: s.Sparse(mine), Kings: s.Sparse((mine | theirs) ^ men), Side: s.Defender ^ 1}
}

// Contains reports whether the defender holds a position with the attacker to move. Opened sets must have passed Check.
func (s *Sets) Contains(state checkers.State) bool {
	c, bit := s.locate(state)
	return c != nil && c.words[bit/64]>>(bit&63)&1 != 0 || s.supplement[state]
}
