package evalfile

import (
	"encoding/binary"
	"errors"
	"io"
)

func writeVarints(w io.Writer, weights []int16) error {
	text := make([]byte, 0, 2*len(weights))
	for _, weight := range weights {
		text = binary.AppendVarint(text, int64(weight))
	}
	_, err := w.Write(text)
	return err
}

var errWeights = errors.New("its weights are damaged")

// readVarints fills the weights from the rest of a file.
func readVarints(r io.Reader, weights []int16) error {
	text, err := io.ReadAll(io.LimitReader(r, int64(binary.MaxVarintLen16*len(weights))))
	if err != nil {
		return err
	}
	for i := range weights {
		weight, size := binary.Varint(text)
		if size <= 0 || weight != int64(int16(weight)) {
			return errWeights
		}
		weights[i], text = int16(weight), text[size:]
	}
	if len(text) > 0 {
		return errWeights
	}
	return nil
}
