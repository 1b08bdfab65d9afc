package main

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/cubist-engine/cubist/internal/testutil"
)

var updateManual = flag.Bool("update-manual", false, "write the output of the manual's examples into its pages")

// forEachPage runs a subtest on the text of each page of the manual.
func forEachPage(t *testing.T, test func(t *testing.T, path, text string)) {
	root := testutil.Root(t)
	top, _ := filepath.Glob(filepath.Join(root, "*.md"))
	docs, _ := filepath.Glob(filepath.Join(root, "docs", "*", "*.md"))
	if len(docs) == 0 {
		t.Fatal("the manual has no pages")
	}
	for _, path := range append(top, docs...) {
		name, _ := filepath.Rel(root, path)
		t.Run(strings.ReplaceAll(filepath.ToSlash(name), "/", "-"), func(t *testing.T) { test(t, path, readText(t, path)) })
	}
}

func readText(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

var (
	consoleBlock = regexp.MustCompile("(?ms)^```console\n.*?^```$")
	anyBlock     = regexp.MustCompile("(?ms)^```.*?^```$")
	// example matches a command, which a backslash may continue, and its output.
	example = regexp.MustCompile(`(?m)^\$ ((?:.*\\\n)*.*)\n((?:[^$` + "`" + `\n].*\n|\n)*)`)
)

// A page's blocks of the kind "console" are run in order, in one new folder that has a copy of testdata.
// Scores and times vary, so only the lines with no digit have to be as shown.
func TestTheManualsExamplesPrintWhatItShows(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the examples are for a POSIX shell")
	}
	forEachPage(t, func(t *testing.T, path, text string) {
		dir := t.TempDir()
		if err := os.CopyFS(filepath.Join(dir, "testdata"), os.DirFS(testutil.Path(t, ""))); err != nil {
			t.Fatal(err)
		}
		updated := consoleBlock.ReplaceAllStringFunc(text, func(block string) string {
			return example.ReplaceAllStringFunc(block, func(shown string) string {
				parts := example.FindStringSubmatch(shown)
				printed := runExample(t, dir, parts[1])
				if !*updateManual && !slices.Equal(linesWithoutDigits(printed), linesWithoutDigits(parts[2])) {
					t.Errorf("$ %s\nprints\n%s\nbut the page shows\n%s", parts[1], printed, parts[2])
				}
				return "$ " + parts[1] + "\n" + printed
			})
		})
		if *updateManual && !t.Failed() {
			if err := os.WriteFile(path, []byte(updated), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func runExample(t *testing.T, dir, command string) string {
	shell := exec.CommandContext(t.Context(), "sh", "-c", command)
	shell.Dir = dir
	printed, err := shell.CombinedOutput()
	if err != nil {
		t.Errorf("$ %s\n%s%v", command, printed, err)
	}
	return regexp.MustCompile(`(?m) +$`).ReplaceAllString(string(printed), "")
}

func linesWithoutDigits(text string) (lines []string) {
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) > 0 && !strings.ContainsAny(line, "0123456789") {
			lines = append(lines, strings.Join(words, " "))
		}
	}
	return lines
}

var (
	cubistCall = regexp.MustCompile(`(?m)(?:^|^\$ |\| |cmd/)cubist((?: [a-z]+)*)((?:\\\n|"[^"\n]*"|[^|#\n])*)`)
	longFlag   = regexp.MustCompile(`"[^"]*"| --([a-z0-9-]+)`)
)

// This covers the examples that are too slow to run.
func TestTheManualNamesOnlyCommandsAndFlagsThatExist(t *testing.T) {
	forEachPage(t, func(t *testing.T, _, text string) {
		for _, call := range cubistCall.FindAllStringSubmatch(strings.Join(anyBlock.FindAllString(text, -1), "\n"), -1) {
			root := newRoot(1)
			root.InitDefaultCompletionCmd()
			cmd, rest, err := root.Find(strings.Fields(call[1]))
			if err != nil || len(rest) > 0 && !cmd.Runnable() {
				t.Errorf("there is no command for %q", call[0])
				continue
			}
			cmd.InitDefaultHelpFlag()
			cmd.InitDefaultVersionFlag()
			for _, match := range longFlag.FindAllStringSubmatch(call[2], -1) {
				if name := match[1]; name != "" && cmd.Flag(name) == nil {
					t.Errorf("%s has no flag --%s", cmd.CommandPath(), name)
				}
			}
		}
	})
}

var (
	link         = regexp.MustCompile(`(?:\]\(|<img src=")([^)"#]*)(?:#([^)]*))?[)"]`)
	heading      = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchors = regexp.MustCompile(`[^\pL\pN _-]`)
)

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	forEachPage(t, func(t *testing.T, path, text string) {
		for _, match := range link.FindAllStringSubmatch(anyBlock.ReplaceAllString(text, ""), -1) {
			target, anchor := filepath.Join(filepath.Dir(path), match[1]), match[2]
			if match[1] == "" {
				target = path
			}
			if strings.Contains(match[1], "://") {
				continue
			}
			if _, err := os.Stat(target); err != nil {
				t.Error(err)
			} else if anchor != "" && !slices.Contains(anchorsOf(readText(t, target)), anchor) {
				t.Errorf("%s has no heading for #%s", filepath.Base(target), anchor)
			}
		}
	})
}

func anchorsOf(text string) (anchors []string) {
	for _, match := range heading.FindAllStringSubmatch(anyBlock.ReplaceAllString(text, ""), -1) {
		anchors = append(anchors, strings.ReplaceAll(notInAnchors.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return anchors
}

func TestTheManualsGoProgramPrintsWhatItShows(t *testing.T) {
	root := testutil.Root(t)
	page := readText(t, filepath.Join(root, "docs", "reference", "go-api.md"))
	blocks := regexp.MustCompile("(?s)```go\n(.*?)```.*?```text\n(.*?)```").FindStringSubmatch(page)
	program := filepath.Join(t.TempDir(), "main.go")
	if err := os.WriteFile(program, []byte(blocks[1]), 0o600); err != nil {
		t.Fatal(err)
	}
	run := exec.CommandContext(t.Context(), "go", "run", program)
	run.Dir = root
	if printed, err := run.CombinedOutput(); err != nil || string(printed) != blocks[2] {
		t.Errorf("%v: %s", err, printed)
	}
}
