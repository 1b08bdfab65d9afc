package main

import (
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/cubist-engine/cubist/bench/cluster"
	"github.com/cubist-engine/cubist/bench/match"
)

// tokenVariable keeps the secret off the command line, which other users can read.
const tokenVariable = "CUBIST_NATS_TOKEN"

// linkFlags are all that addLinkFlags and addClusterFlags add.
var linkFlags = []string{"nats", "creds", "tls-cert", "tls-key", "tls-ca", "listen", "lease"}

func addLinkFlags(cmd *cobra.Command, link *cluster.Link) {
	flags := cmd.Flags()
	flags.StringVar(&link.URL, "nats", "", "the `URL` of a NATS server with JetStream; any token is taken from $"+tokenVariable)
	flags.StringVar(&link.Creds, "creds", "", "a NATS credentials `FILE`")
	flags.StringVar(&link.Cert, "tls-cert", "", "show the certificate in this PEM `FILE`")
	flags.StringVar(&link.Key, "tls-key", "", "the PEM `FILE` of its key")
	flags.StringVar(&link.CA, "tls-ca", "", "check the other end's certificate by this PEM `FILE`")
	cmd.MarkFlagsRequiredTogether("tls-cert", "tls-key")
}

// takeToken moves the token from the environment to the link, so that engines do not inherit it.
func takeToken(link *cluster.Link) error {
	link.Token = os.Getenv(tokenVariable)
	return os.Unsetenv(tokenVariable)
}

// addClusterFlags returns a function that gives the link, or nil if the work is to be done here.
func addClusterFlags(cmd *cobra.Command) func() (*cluster.Link, error) {
	link := &cluster.Link{Lease: 30 * time.Second}
	addLinkFlags(cmd, link)
	cmd.Flags().StringVar(&link.Listen, "listen", "", "be the server for workers at this `HOST:PORT`")
	cmd.Flags().Var(span(&link.Lease), "lease", "how long a silent worker keeps its batch")
	cmd.MarkFlagsMutuallyExclusive("nats", "listen")
	return func() (*cluster.Link, error) {
		if link.URL != "" || link.Listen != "" {
			return link, takeToken(link)
		}
		for _, name := range linkFlags {
			if cmd.Flags().Changed(name) {
				return nil, usagef("--%s needs a server, from --nats or --listen", name)
			}
		}
		return nil, takeToken(link)
	}
}

func (a *app) workerCommand() *cobra.Command {
	w := cluster.Worker{Concurrency: a.cores}
	var descriptions []string
	cmd := &cobra.Command{
		Use:   "worker",
		Short: "Play for matches and self-play that other machines hand out",
		Long: `Worker plays the batches that "match", "train generate" and "train loop" hand out
with --nats or --listen, until it is interrupted. It runs only itself and the programs that
--engine names, and only when they have the hashes that a job asks for.`,
		Example: `  cubist worker --nats nats://127.0.0.1:4222 --engine ./new --engine ./old`,
		Args:    cobra.NoArgs,
	}
	addLinkFlags(cmd, &w.Link)
	require(cmd, "nats")
	addConcurrencyFlag(cmd, &w.Concurrency)
	addTablebaseFlag(cmd, &w.Tablebase)
	cmd.Flags().StringArrayVar(&descriptions, "engine", nil, "a program that jobs may ask for: its path, or a `DESCRIPTION` with cmd, arg, dir and options")
	cmd.Flags().StringVar(&w.Name, "name", "", "the `NAME` that coordinators see (default: the host's)")
	cmd.Flags().StringVar(&w.Syzygy, "syzygy", "", "the `FOLDERS` of the Syzygy tables that matches and self-play may use")
	cmd.Flags().StringVar(&w.Log, "log", "", "add the dialogue and stderr of matches' engines to this `FILE`")
	cmd.RunE = run(func(cmd *cobra.Command, _ []string) error {
		for i, description := range descriptions {
			var e match.Engine
			if err := e.Describe(description); err != nil {
				return usagef("--engine %d: %w", i+1, err)
			}
			w.Engines = append(w.Engines, e)
		}
		if err := takeToken(&w.Link); err != nil {
			return err
		}
		w.News = func(text string) { cmd.PrintErrln(time.Now().Format(time.TimeOnly), text) }
		if err := cluster.Work(cmd.Context(), w); cmd.Context().Err() == nil {
			return err
		}
		return nil // an interrupt is how a worker is meant to end
	})
	return cmd
}
