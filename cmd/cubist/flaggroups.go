package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// flagGroup is a heading in a command's help, and its flags in order. One with no names takes all that are in no other.
type flagGroup struct {
	heading string
	names   []string
}

// groupFlags has a command's help list its flags under headings.
func groupFlags(cmd *cobra.Command, groups []flagGroup) {
	cmd.SetUsageFunc(func(cmd *cobra.Command) error {
		cmd.Printf("Usage:\n  %s\n\nExamples:\n%s\n", cmd.UseLine(), cmd.Example)
		for _, group := range groups {
			set := pflag.NewFlagSet(group.heading, pflag.ContinueOnError)
			set.SortFlags = false
			for _, name := range group.names {
				set.AddFlag(cmd.Flags().Lookup(name))
			}
			cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
				isNamed := slices.ContainsFunc(groups, func(g flagGroup) bool { return slices.Contains(g.names, flag.Name) })
				if group.names == nil && !isNamed {
					set.AddFlag(flag)
				}
			})
			cmd.Printf("\n%s:\n%s", group.heading, set.FlagUsages())
		}
		cmd.Printf("\nGlobal Flags:\n%s\n", strings.TrimRight(cmd.InheritedFlags().FlagUsages(), "\n"))
		return nil
	})
}
