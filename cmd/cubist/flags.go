package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/cubist-engine/cubist/internal/sys/plain"
	"github.com/cubist-engine/cubist/protocol/control"
	"github.com/cubist-engine/cubist/search"
)

// checkedFlag is a flag that is checked as it is read, so that a bad value is a usage error.
type checkedFlag struct {
	kind, text string
	set        func(string) error
}

func (f *checkedFlag) String() string { return f.text }
func (f *checkedFlag) Type() string   { return f.kind }

func (f *checkedFlag) Set(text string) error {
	f.text = text
	return f.set(text)
}

// ranged is a whole number within limits, which may be written as 500k or 1M. Its default is what target holds.
func ranged(target *int, lowest, highest int) *checkedFlag {
	f := &checkedFlag{kind: "N", set: func(text string) (err error) {
		if *target, err = plain.ParseCount(text); err != nil || *target < lowest || *target > highest {
			return fmt.Errorf("it must be a number from %d to %d", lowest, highest)
		}
		return nil
	}}
	if *target != 0 {
		f.text = strconv.Itoa(*target)
	}
	return f
}

// engineOption is a flag for one of the numbers in the table of options. Its default, unless it is zero, is set at once.
func engineOption(name string, options *search.Options, defaultValue int) *checkedFlag {
	option, n := control.Number(name), defaultValue
	f := ranged(&n, option.Min, option.Max)
	parse := f.set
	f.set = func(text string) error {
		if err := parse(text); err != nil {
			return err
		}
		return option.SetNumber(options, n)
	}
	if defaultValue != 0 {
		_ = option.SetNumber(options, defaultValue) // A default is in range.
	}
	return f
}

// span is a positive length of time. Its default is what target holds.
func span(target *time.Duration) *checkedFlag {
	f := &checkedFlag{kind: "TIME", set: func(text string) (err error) {
		if *target, err = time.ParseDuration(text); err != nil || *target <= 0 {
			return fmt.Errorf("it must be a time with a unit, such as 500ms, 2s or 1m")
		}
		return nil
	}}
	if *target != 0 {
		f.text = target.String()
	}
	return f
}

// complete offers a flag's choices to the shell.
func complete(cmd *cobra.Command, flag string, choices []string) {
	// It fails only for a flag that does not exist or already has choices.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

// addChoiceFlag adds a flag that takes one of some words. Its default is what target holds.
func addChoiceFlag(cmd *cobra.Command, target *string, name, usage string, choices []string) {
	list := strings.Join(choices, ", ")
	cmd.Flags().Var(&checkedFlag{kind: "NAME", text: *target, set: func(text string) error {
		*target = strings.ToLower(text)
		if !slices.Contains(choices, *target) {
			return fmt.Errorf("it must be one of %s", list)
		}
		return nil
	}}, name, usage+": "+list)
	complete(cmd, name, choices)
}

// groupCommand returns a command that only holds others.
func groupCommand(name, short string) *cobra.Command {
	return &cobra.Command{Use: name, Short: short, Args: cobra.NoArgs, RunE: func(cmd *cobra.Command, _ []string) error {
		var names []string
		for _, c := range cmd.Commands() {
			names = append(names, c.Name())
		}
		return usagef("%s needs a command: %s", name, strings.Join(names, ", "))
	}}
}

// require makes it a usage error to leave a flag out.
func require(cmd *cobra.Command, flag string) {
	_ = cmd.MarkFlagRequired(flag) // it fails only for a flag that does not exist
}
