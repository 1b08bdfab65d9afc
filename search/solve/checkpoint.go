package solve

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"time"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/store"
)

// format's content is a header, then the nodes, then the edges.
var format = store.Format{Magic: "CUBISTSV", Name: "solver checkpoint", Version: 1}

// question is what a checkpoint is for. Its graph leaves out what the tablebases
// settle, so it can go on only with the same ones.
type question struct {
	Files, Ranks, TablePieces uint8
	ForcedJumps               bool
	Clock                     uint16
	Root                      [2]uint64
}

type header struct {
	Question              question
	Answers               [2]Answer
	Asked                 uint8
	Move                  engine.Move
	Earlier, Nodes, Edges uint64
}

const nodeBytes = 23

func (j *job) question() question {
	grid, root := j.board.Grid(), keyOf(j.board.State())
	return question{uint8(grid.Files), uint8(grid.Ranks), uint8(j.graph.tables.Most), grid.ForcedJumps, j.board.Facts().Clock, [2]uint64{root.low, root.high}}
}

func (j *job) save() error {
	if j.saved = time.Now(); j.Checkpoint == "" {
		return nil
	}
	g, order := j.graph, binary.LittleEndian
	return format.Write(j.Checkpoint, func(w io.Writer) error {
		out := bufio.NewWriter(w)
		err := binary.Write(out, order, header{j.question(), j.report.Answers, uint8(j.asked), j.report.Move,
			uint64(j.earlier), uint64(g.nodes.length), uint64(g.edges.length)})
		record := make([]byte, 0, nodeBytes)
		for i := 0; err == nil && i < g.nodes.length; i++ {
			n := g.nodes.at(uint32(i))
			record = order.AppendUint32(order.AppendUint64(order.AppendUint64(record[:0], n.low), n.high), n.first)
			_, err = out.Write(append(order.AppendUint16(record, n.count), byte(n.status)))
		}
		for i := 0; err == nil && i < g.edges.length; i++ {
			_, err = out.Write(order.AppendUint32(record[:0], *g.edges.at(uint32(i))))
		}
		return cmp.Or(err, out.Flush())
	})
}

func (j *job) load() error {
	order := binary.LittleEndian
	return format.Read(j.Checkpoint, func(r io.Reader) error {
		var h header
		if err := binary.Read(r, order, &h); err != nil {
			return err
		}
		if h.Question != j.question() {
			return errors.New("this checkpoint is for another position, rule or size of tablebases")
		}
		j.asked, j.earlier = int(h.Asked), int(h.Earlier)
		j.report = Report{Answers: h.Answers, Move: h.Move, Explored: j.earlier}
		g := j.newGraph()
		g.nodes, j.graph = pile[node]{}, g
		record, sound := make([]byte, nodeBytes), h.Nodes > 0
		for range h.Nodes {
			if _, err := io.ReadFull(r, record); err != nil {
				return err
			}
			n := node{key: key{order.Uint64(record), order.Uint64(record[8:])}, first: order.Uint32(record[16:]), count: order.Uint16(record[20:]), status: status(record[22])}
			sound = sound && uint64(n.first)+uint64(n.count) <= h.Edges
			g.nodes.add(n)
		}
		for range h.Edges {
			if _, err := io.ReadFull(r, record[:4]); err != nil {
				return err
			}
			sound = sound && uint64(order.Uint32(record)) < h.Nodes
			g.edges.add(order.Uint32(record))
		}
		if !sound {
			return errors.New("the solver checkpoint is damaged: an edge leads nowhere")
		}
		g.rebuild()
		return nil
	})
}
