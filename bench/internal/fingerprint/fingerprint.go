// Package fingerprint identifies programs and tablebases by their hashes, so that a worker can tell
// whether its own are those that a job needs.
package fingerprint

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/cubist-engine/cubist/internal/sys/store"
)

// Build identifies a program as it is run.
type Build struct {
	// SHA256 is the hash of its file, and Arguments that of its arguments, if it has any.
	SHA256    string `json:"sha256"`
	Arguments string `json:"arguments,omitempty"`
	// Source is the hash of the source of the running Cubist, if it is known. It is
	// the same for every system and processor.
	Source string `json:"source,omitempty"`
}

// Identify returns a program's fingerprint. It looks the command up as package exec does.
func Identify(command string, args []string) (b Build, err error) {
	path, err := exec.LookPath(command)
	if err != nil {
		return b, err
	}
	if len(args) > 0 {
		b.Arguments = store.DigestOf(fmt.Appendf(nil, "%q", args))
	}
	if self, err := os.Executable(); err == nil && self == path {
		b.Source = source()
	}
	b.SHA256, err = store.Digest(path)
	return b, err
}

// Self identifies the running program.
func Self() (Build, error) {
	path, err := os.Executable()
	if err != nil {
		return Build{}, err
	}
	return Identify(path, nil)
}

// source returns the commit that a clean checkout was at, or the sum of a fetched module.
func source() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return ""
	}
	settings := map[string]string{}
	for _, s := range info.Settings {
		settings[s.Key] = s.Value
	}
	// A build with EVALFILE has a build tag, and plays otherwise than its commit does.
	if settings["vcs.modified"] == "true" || settings["-tags"] != "" {
		return ""
	}
	return cmp.Or(settings["vcs.revision"], info.Main.Sum)
}

// Is reports whether two builds are the same program.
func (b Build) Is(other Build) bool {
	return b.Arguments == other.Arguments && (b.SHA256 == other.SHA256 || b.Source != "" && b.Source == other.Source)
}

func (b Build) String() string {
	text := fmt.Sprintf("SHA-256 %.16s", b.SHA256)
	if b.Arguments != "" {
		text += " and the coordinator's arguments"
	}
	return text
}

// Tablebases is a folder of tablebases. The zero value is none.
type Tablebases struct{ Dir, Digest string }

// HashTablebases hashes the names and the contents of the tablebases in a folder, unless dir is empty.
// A proof counts by its record, which has the checksums of its sets.
func HashTablebases(dir string) (Tablebases, error) {
	if dir == "" {
		return Tablebases{}, nil
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return Tablebases{}, err
	}
	var list []byte
	for _, entry := range entries {
		if name := entry.Name(); slices.Contains([]string{".ctb", ".proof"}, filepath.Ext(name)) && !strings.HasPrefix(name, ".") {
			digest, err := store.Digest(filepath.Join(dir, name))
			if err != nil {
				return Tablebases{}, err
			}
			list = fmt.Appendln(list, digest, name)
		}
	}
	if list == nil {
		return Tablebases{}, fmt.Errorf("%s holds no tables", dir)
	}
	dir, err = filepath.Abs(dir)
	return Tablebases{dir, store.DigestOf(list)}, err
}

// HashBoth hashes a folder of Cubist's tables, and a list of folders of Syzygy's. Either may be empty.
func HashBoth(dir, syzygyPath string) (own, syzygy Tablebases, err error) {
	if own, err = HashTablebases(dir); err == nil {
		syzygy, err = hashSyzygy(syzygyPath)
	}
	return own, syzygy, err
}

// hashSyzygy hashes the names and the sizes of the Syzygy files in a list of folders, unless that is
// empty. They are the same everywhere, and can be terabytes, so their contents are not read.
func hashSyzygy(path string) (Tablebases, error) {
	if path == "" {
		return Tablebases{}, nil
	}
	var list []string
	for _, dir := range filepath.SplitList(path) {
		dir = strings.TrimSpace(dir)
		entries, _ := os.ReadDir(dir) // the reader of the tables warns of a folder that it cannot use
		for _, entry := range entries {
			if info, err := os.Stat(filepath.Join(dir, entry.Name())); err == nil && slices.Contains([]string{".rtbw", ".rtbz"}, filepath.Ext(entry.Name())) {
				list = append(list, fmt.Sprintln(entry.Name(), info.Size()))
			}
		}
	}
	if list == nil {
		return Tablebases{}, fmt.Errorf("%s holds no Syzygy tables", path)
	}
	slices.Sort(list)
	return Tablebases{path, store.DigestOf([]byte(strings.Join(slices.Compact(list), "")))}, nil
}

// DirFor returns the folder, if it has the digest that a job asks for.
func (t Tablebases) DirFor(digest string) (dir string, err error) {
	if digest != t.Digest {
		return "", fmt.Errorf("it needs the coordinator's tablebases, with the hash %.16s; name a copy with --tablebase", digest)
	}
	return t.Dir, nil
}
