package syzygy

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// metric is what a file stores.
type metric uint8

const (
	wdlMetric metric = iota
	dtzMetric
)

func (m metric) extension() string { return [...]string{".rtbw", ".rtbz"}[m] }

func (m metric) magic() string { return [...]string{"\x71\xe8\x23\x5d", "\xd7\x66\x0c\xa5"}[m] }

const (
	checksumSize = 16
	alignment    = 64

	// The flags of a file.
	unequalFlag, pawnsFlag = 1, 2
	// The flags of a DTZ subtable.
	blackFlag, mappedFlag, winPliesFlag, lossPliesFlag, wideFlag = 1, 2, 4, 8, 16
)

var errChanged = errors.New("it was changed while in use")

// subtable is the positions of an ending with one side to move and one file of the leading pawn.
type subtable struct {
	indexing
	values
	// maps turns DTZ entries into distances, for wins, losses, cursed wins and blessed losses.
	maps [4][]byte
}

// table is the contents of one file.
type table struct {
	numbering *numbering
	material  material   // in the file's own colours
	subtables []subtable // by pawn file, and then by side
	sides     int
	// checksum is the start of the one that the mapped data ended with when it was read.
	checksum uint64
	data     []byte
}

func checkSize(size int64) error {
	if size%alignment != checksumSize || size < alignment {
		return fmt.Errorf("no table is %d bytes long, so it is incomplete", size)
	}
	return nil
}

// readTable reads the header of a file whose name gives a metric and a material.
func readTable(n *numbering, data []byte, kind metric, m material) (*table, error) {
	if err := checkSize(int64(len(data))); err != nil {
		return nil, err
	}
	t := &table{numbering: n, sides: 1, data: data}
	t.checksum = t.currentChecksum()
	c := &cursor{data: data[:len(data)-checksumSize]}
	if string(c.take(4)) != kind.magic() {
		return nil, fmt.Errorf("it does not begin as a %s file does", kind.extension())
	}
	flags, unequal := c.number(1), m != m.swapColors()
	if flags&unequalFlag != 0 != unequal && kind == wdlMetric || flags&pawnsFlag != 0 != (m.pawns() > 0) {
		return nil, notOf(m)
	}
	if unequal && kind == wdlMetric {
		t.sides = 2
	}
	if err := t.readOrders(c, m); err != nil {
		return nil, err
	}
	for i := range t.subtables {
		if err := t.subtables[i].readCode(c); err != nil {
			return nil, err
		}
	}
	if kind == dtzMetric {
		t.readMaps(c)
	}
	t.findSections(c)
	if c.short {
		return nil, errShort
	}
	return t, nil
}

func notOf(m material) error { return fmt.Errorf("its header is not that of %s", m) }

func (t *table) readOrders(c *cursor, m material) error {
	files, placeCount := square(1), 1
	if m.pawns() > 0 {
		files = 4
	}
	if m.count(pawn) > 0 && m.count(pawn|black) > 0 {
		placeCount = 2
	}
	for file := range files {
		order := c.take(uint64(placeCount + m.men()))
		for side := range t.sides {
			var places [2]int
			var men []piece
			var listed material
			for i, b := range order {
				if half := b >> (4 * side) & 15; i < placeCount {
					places[i] = int(half)
				} else {
					men, listed = append(men, half), listed+one(half)
				}
			}
			if len(t.subtables) == 0 {
				t.material = listed
			}
			if listed != t.material || listed != m && listed != m.swapColors() {
				return notOf(m)
			}
			x, err := t.numbering.newIndexing(listed, men, places, file)
			if err != nil {
				return err
			}
			t.subtables = append(t.subtables, subtable{indexing: x})
		}
	}
	c.align(2)
	return nil
}

func (s *subtable) mapWidth() uint64 { return 1 + uint64(s.flags/wideFlag&1) }

func (t *table) readMaps(c *cursor) {
	for i := range t.subtables {
		s := &t.subtables[i]
		s.constant = 0
		if s.flags&mappedFlag != 0 {
			c.align(s.mapWidth())
			for j := range s.maps {
				s.maps[j] = c.take(c.number(s.mapWidth()) * s.mapWidth())
			}
		}
	}
	c.align(2)
}

// findSections finds the three sections of each subtable. Those of a constant one are empty.
func (t *table) findSections(c *cursor) {
	for i := range t.subtables {
		if s := &t.subtables[i]; !s.isConstant() {
			s.sparse = c.take(((s.size-1)>>s.logSpan + 1) * sparseEntry)
		}
	}
	for i := range t.subtables {
		s := &t.subtables[i]
		s.counts = c.take(2 * (s.blockCount + s.extra))
	}
	for i := range t.subtables {
		s := &t.subtables[i]
		c.align(alignment)
		s.blocks = t.data[c.at:]
		c.take(s.blockCount << s.logBlock)
	}
}

func (t *table) currentChecksum() uint64 {
	return binary.LittleEndian.Uint64(t.data[len(t.data)-checksumSize/2:])
}

// find returns the subtable and the index of a position of this ending, and the side to move in the file's colours.
func (t *table) find(p *placement, m material) (s *subtable, index uint64, side uint8) {
	v := view{placement: p}
	side = p.Side
	if m != t.material || m == m.swapColors() && side == 1 {
		v.swap = black
		v.mirror = mirrorRanks
		side ^= 1
	}
	file := 0
	if m.pawns() > 0 {
		file = int(pawnFile(leadingPawn(v.men(t.subtables[0].leaders[0]))))
	}
	s = &t.subtables[file*t.sides+int(side)%t.sides]
	return s, t.numbering.index(&s.indexing, &v), side
}

func (t *table) wdl(p *placement, m material) (WDL, error) {
	s, index, _ := t.find(p, m)
	entry, err := s.at(index)
	if result := Loss + WDL(entry&255); result <= Win {
		return result, err
	}
	return Draw, errData
}

// dtz returns the plies to a zeroing move, given the result. It returns 0 if only the other side to move is stored.
func (t *table) dtz(p *placement, m material, result WDL) (int, error) {
	s, index, side := t.find(p, m)
	if side != s.flags&blackFlag && m != m.swapColors() {
		return 0, nil
	}
	entry, err := s.at(index)
	if err != nil {
		return 0, err
	}
	if s.flags&mappedFlag != 0 {
		list := s.maps[[...]int{Win - Loss: 0, 0: 1, CursedWin - Loss: 2, BlessedLoss - Loss: 3}[result-Loss]]
		if s.flags&wideFlag != 0 {
			entry = int(binary.LittleEndian.Uint16(list[2*entry:]))
		} else {
			entry = int(list[entry])
		}
	}
	if inPlies := result == Win && s.flags&winPliesFlag != 0 || result == Loss && s.flags&lossPliesFlag != 0; !inPlies {
		entry *= 2
	}
	return result.sign()*entry + result.zeroingDTZ(), nil
}
