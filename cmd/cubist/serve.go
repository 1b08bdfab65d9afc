package main

import (
	"fmt"
	"net"
	"net/url"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/protocol"
	"github.com/cubist-engine/cubist/protocol/epd"
	"github.com/cubist-engine/cubist/protocol/pgn"
	"github.com/cubist-engine/cubist/protocol/records"
	"github.com/cubist-engine/cubist/search"
)

func (a *app) serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve [FILE]",
		Short: "Play and analyse in a browser",
		Long: `Serve runs a board for your browser, and a JSON API. It needs no network.
Games are kept in the browser, under the address that it was opened at.
With a FILE of games, the address that it prints opens those. The file itself
is not changed: the board's Share button writes PGN.`,
		Example: "  cubist serve\n  cubist serve games.pgn\n  cubist serve --listen 127.0.0.1:9000 --tablebase tables",
		Args:    cobra.MaximumNArgs(1),
	}
	var address, tables string
	config := protocol.WebConfig{Engine: search.Options{Threads: 1, HashMB: 32}, Searches: 4, SearchTime: 30 * time.Second}
	flags := cmd.Flags()
	flags.StringVar(&address, "listen", "127.0.0.1:8064", "the `ADDRESS` to listen on; a port alone is on this machine only")
	flags.StringSliceVar(&config.Hosts, "host", nil, "a host `NAME` to answer to, beside localhost and addresses")
	flags.Var(ranged(&config.Searches, 1, search.MaxThreads), "searches", "searches that may run at once")
	flags.Var(span(&config.SearchTime), "search-time", "the longest that a search may take")
	addEngineFlags(cmd, &config.Engine, "threads for each search")
	addTablebaseFlag(cmd, &tables)
	cmd.RunE = run(func(cmd *cobra.Command, args []string) (err error) {
		if len(args) > 0 {
			config.File, config.FileVariant = args[0], a.rules.Variant
			if err := a.checkServedFile(cmd, config.File); err != nil {
				return err
			}
		}
		if !strings.Contains(address, ":") {
			address = "127.0.0.1:" + address
		}
		host, _, err := net.SplitHostPort(address)
		if err != nil {
			return usagef("--listen: %w", err)
		}
		if config.Engine.Tablebase, err = openTablebase(tables); err != nil {
			return err
		}
		listener, err := net.Listen("tcp", address)
		if err != nil {
			return fmt.Errorf("%w\nIf Cubist is running there already, open http://%s. Otherwise choose another port, as in --listen 8065", err, address)
		}
		config.Hosts = append(config.Hosts, host)
		link, err := a.boardLink(listener.Addr().(*net.TCPAddr), config.File != "")
		if err != nil {
			return err
		}
		if !listener.Addr().(*net.TCPAddr).IP.IsLoopback() {
			cmd.PrintErrln("warning: anyone who can reach this address can use this machine's processor")
		}
		cmd.Printf("The board is at %s\n", link)
		cmd.PrintErrln("Press Ctrl-C to stop.")
		return protocol.ServeWeb(cmd.Context(), listener, config)
	})
	return cmd
}

// checkServedFile refuses a file that the board could show nothing of.
func (a *app) checkServedFile(cmd *cobra.Command, path string) error {
	if path == "-" {
		return usagef("the FILE cannot be stdin")
	}
	if err := protocol.CheckWebFile(path); err != nil {
		return err
	}
	return a.readFile(cmd, path, false, func(in *records.File) (err error) {
		if in.HoldsPositions() {
			err = in.EachPosition(func(*epd.Position) error { return nil })
		} else {
			err = in.EachGame(func(*pgn.Record) error { return nil })
		}
		if in.Good > 0 {
			return nil
		}
		return err
	})
}

// boardLink returns the page's address, which opens the file or the game that the flags name, if any.
func (a *app) boardLink(address *net.TCPAddr, hasFile bool) (string, error) {
	link := "http://" + address.String() + "/"
	if address.IP.IsUnspecified() {
		link = fmt.Sprintf("http://localhost:%d/", address.Port)
	}
	if hasFile {
		return link + "#file", nil
	}
	if a.rules == (engine.Rules{}) {
		return link, nil
	}
	g, err := engine.NewGame(a.rules, "")
	if err != nil {
		return "", err
	}
	rules := g.Rules()
	query := url.Values{"play": {rules.Variant}}
	for _, o := range engine.Options() {
		value := rules.Option(o.Name)
		if value == "" {
			continue
		}
		if o.Choices == nil {
			value = "1"
		}
		query.Set(strings.ReplaceAll(o.Flag, "-", "_"), value) // the option's name in the JSON API
	}
	return link + "#" + query.Encode(), nil
}
