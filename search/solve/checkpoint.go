package solve

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"time"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/internal/sys/store"
)

// format's content is a header, then the nodes, then the edges.
var format = store.Format{Magic: "CUBISTSV", Name: "solver checkpoint", Version: 1}

// problem identifies what a checkpoint solves. Its graph leaves out the positions that
// the tablebases cover, so it can resume only with tablebases of the same size, and with their proof if it had one.
type problem struct {
	// TablePieces has withProof added if a proof was used.
	Files, Ranks, TablePieces uint8
	ForcedJumps               bool
	Clock                     uint16
	Root                      [2]uint64
}

const withProof = 1 << 7

type header struct {
	Problem                    problem
	Answers                    [2]Answer
	QuestionsDone              uint8
	Move                       engine.Move
	EarlierNodes, Nodes, Edges uint64
}

const nodeBytes = 23

func (sv *solver) problem() problem {
	grid, root := sv.board.Grid(), keyOf(sv.board.State())
	p := problem{uint8(grid.Files), uint8(grid.Ranks), uint8(sv.Known.Pieces), grid.ForcedJumps, sv.board.Facts().HalfmoveClock, [2]uint64{root.low, root.high}}
	if sv.graph.defences != nil {
		p.TablePieces |= withProof
	}
	return p
}

func (sv *solver) save() error {
	sv.saved = time.Now()
	if sv.Checkpoint == "" {
		return nil
	}
	g, order := sv.graph, binary.LittleEndian
	return format.Write(sv.Checkpoint, func(w io.Writer) error {
		out := bufio.NewWriter(w)
		err := binary.Write(out, order, header{sv.problem(), sv.report.Answers, uint8(sv.questionsDone), sv.report.Move &^ game.CheckersFlag,
			uint64(sv.earlierNodes), uint64(g.nodes.length), uint64(g.edges.length)})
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

func (sv *solver) load() error {
	order := binary.LittleEndian
	return format.Read(sv.Checkpoint, func(r io.Reader) error {
		var h header
		if err := binary.Read(r, order, &h); err != nil {
			return err
		}
		h.Problem.TablePieces |= sv.problem().TablePieces & withProof
		if h.Problem != sv.problem() {
			return errors.New("this checkpoint is for another position, rule or size of tablebases, or needs the proof that was with them")
		}
		sv.questionsDone = int(h.QuestionsDone)
		sv.earlierNodes = int(h.EarlierNodes)
		sv.report = Report{Answers: h.Answers, Move: sv.board.Decode(h.Move.Code()), Explored: sv.earlierNodes}
		g := sv.newGraph()
		g.nodes, sv.graph = chunkedList[node]{}, g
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
		g.rehash()
		return nil
	})
}
