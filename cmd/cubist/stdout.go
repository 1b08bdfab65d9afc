package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/cubist-engine/cubist/internal/sys/plain"
	"github.com/cubist-engine/cubist/internal/sys/screen"
)

// checkedOutput is stdout that remembers its first failed write and stops the command,
// so that no command has to check each line that it prints.
type checkedOutput struct {
	file *os.File
	// out is the file, behind a filter of control characters if it is a terminal.
	out    io.Writer
	cancel func()
	failed atomic.Pointer[error]
}

func newCheckedOutput(file *os.File, cancel func()) *checkedOutput {
	o := &checkedOutput{file: file, out: file, cancel: cancel}
	if screen.IsTerminal(file) {
		o.out = plain.NewWriter(file)
	}
	return o
}

func (o *checkedOutput) Write(text []byte) (int, error) {
	if err := o.err(); err != nil {
		return 0, err
	}
	n, err := o.out.Write(text)
	if err != nil {
		o.failed.CompareAndSwap(nil, &err)
		o.cancel()
	}
	return n, err
}

// Fd lets screen.IsTerminal see the file.
func (o *checkedOutput) Fd() uintptr { return o.file.Fd() }

// err returns the first failure, or nil.
func (o *checkedOutput) err() error {
	if err := o.failed.Load(); err != nil {
		return *err
	}
	return nil
}

func printJSON(cmd *cobra.Command, value any) error {
	return json.NewEncoder(cmd.OutOrStdout()).Encode(value)
}

// printAnswer prints something as its text, or as one line of JSON.
func printAnswer(cmd *cobra.Command, answer interface{ Text() string }, asJSON bool) error {
	if asJSON {
		return printJSON(cmd, answer)
	}
	_, err := fmt.Fprint(cmd.OutOrStdout(), answer.Text())
	return err
}
