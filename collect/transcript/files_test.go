package transcript_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"

	"github.com/pastwork/pastwork/collect/transcript"
)

func gzipped(tb testing.TB, text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, err := w.Write([]byte(text))
	must(tb, errors.Join(err, w.Close()))
	return out.String()
}

func zstded(tb testing.TB, text string) string {
	w, err := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithEncoderLevel(zstd.SpeedFastest))
	must(tb, err)
	return string(w.EncodeAll([]byte(text), nil))
}

func TestHoweverItWasSaved(t *testing.T) {
	stream := sample(t, "claude-stream.jsonl")
	lines := strings.Split(strings.TrimSpace(stream), "\n")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(stream)
	must(t, err)
	want, _ := readFiles(t, files{"a": stream})
	for name, content := range map[string]string{
		"mark and CRLF":   "\ufeff" + strings.ReplaceAll(stream, "\n", "\r\n\r\n"),
		"UTF-16":          utf16,
		"no line ends":    strings.Join(lines, ""),
		"array":           "[" + strings.Join(lines, ",") + "]",
		"indented array":  "[\n" + strings.Join(lines, ",\n") + "\n]\n",
		"indented values": strings.ReplaceAll("\n"+stream, "\n{", "\n{\n"),
		"two gzip parts":  gzipped(t, stream[:99]) + gzipped(t, stream[99:]),
	} {
		got, report := readFiles(t, files{"a": content})
		if diff := cmp.Diff(want, got); diff != "" || report.BrokenLines() > 0 {
			t.Errorf("%s: %d broken lines; %s", name, report.BrokenLines(), diff)
		}
	}
}

func TestBrokenLinesAreCounted(t *testing.T) {
	call := claudeCall("s", 1, "ls", "", "")
	deep := `{"a":` + strings.Repeat("[", 20000) + strings.Repeat("]", 20000) + "}\n"
	runs, report := readFiles(t, files{"a": call[:40] + "\n" + call + "noise\n" + deep + claudeCall("s", 2, "pwd", "", "") + call[:90]})
	checkSteps(t, runs[0], "shell ls succeeded\nshell pwd succeeded")
	if f := report.Files[0]; f.Lines != 8 || f.BrokenLines != 4 {
		t.Errorf("got %+v, want 4 of 8 lines broken", f)
	}
}

func TestLongLines(t *testing.T) {
	if testing.Short() {
		t.Skip("writes 70 MB")
	}
	long := claudeCall("s", 1, "ls", "first\n"+strings.Repeat(strings.Repeat("x ", 500)+"\n", 3000)+"last", "")
	runs, report := readFiles(t, files{
		"a": long + `{"a":"` + strings.Repeat("x", transcript.MaxLineBytes) + "\"}\n" + claudeCall("s", 2, "pwd", "", ""),
		"b": strings.NewReplacer(`"s"`, `"t"`, "0001", "0003").Replace(long),
	})
	if len(runs) != 2 || len(runs[0].Steps) != 2 || report.BrokenLines() != 1 {
		t.Fatalf("got %d runs and %+v", len(runs), report)
	}
	if text := runs[1].Steps[0].Text; !strings.HasPrefix(text, "first\n") || !strings.HasSuffix(text, "\nlast") {
		t.Errorf("the output lost an end: %q", text)
	}
}

func TestUnreadableFilesAreReported(t *testing.T) {
	whole := sample(t, "claude-session.jsonl")
	zipped := gzipped(t, whole)
	dir := files{
		"binary": "\x00\x01", "cut-document": sample(t, "atif.json")[:300], "cut-gzip": zipped[:len(zipped)-30],
		"empty": "", "other": `{"name":"widgets"}`, "twice-zipped": gzipped(t, zipped),
	}.write(t)
	want := map[string]string{
		"binary": "it is not JSON", "cut-document": "its JSON is broken or cut short", "cut-gzip": "its compression is damaged: unexpected EOF",
		"empty": "it is empty", "other": "its JSON holds no conversation in a known format", "twice-zipped": "it is not JSON",
	}
	if os.Symlink(dir, filepath.Join(dir, "loop")) == nil && exec.Command("mkfifo", filepath.Join(dir, "pipe")).Run() == nil {
		want["pipe"] = "it is not a regular file"
	}
	runs, report, err := read(t, transcript.Query{Paths: []string{dir}})
	must(t, err)
	got := map[string]string{}
	for _, f := range report.Files {
		got[filepath.Base(f.Path)] = f.Problem
	}
	if diff := cmp.Diff(want, got); diff != "" || len(runs) != 1 {
		t.Errorf("%d runs; problems (-want +got):\n%s", len(runs), diff)
	}
}

func TestNothingReadable(t *testing.T) {
	for _, f := range []files{{}, {"notes.md": "# Notes"}} {
		if _, _, err := read(t, transcript.Query{Paths: []string{f.write(t)}}); !errors.Is(err, transcript.ErrNothingReadable) {
			t.Errorf("%v: got %v", f, err)
		}
	}
	if _, _, err := read(t, transcript.Query{Paths: []string{"missing"}}); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("got %v for a missing folder", err)
	}
}
