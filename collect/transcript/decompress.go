package transcript

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

const (
	maxZstdWindow = 64 << 20
	// A compressed file may grow to freeGrowth, and past that to maxRatio times its size.
	freeGrowth = 256 << 20
	maxRatio   = 2000
)

// decompress undoes one layer of gzip or zstd, if the input of this size has one.
func decompress(in *bufio.Reader, size int64) (text io.ReadCloser, compressed bool, err error) {
	switch magic, _ := in.Peek(4); {
	case bytes.HasPrefix(magic, []byte("\x1f\x8b")):
		text, err = gzip.NewReader(in)
	case bytes.HasPrefix(magic, []byte("\x28\xb5\x2f\xfd")):
		var decoder *zstd.Decoder
		if decoder, err = zstd.NewReader(in, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(maxZstdWindow)); err == nil {
			text = decoder.IOReadCloser()
		}
	default:
		return io.NopCloser(in), false, nil
	}
	return &inflated{text, max(freeGrowth, size*maxRatio)}, true, err
}

// inflated is decompressed text that fails once it outgrows its allowance.
type inflated struct {
	io.ReadCloser
	allowance int64
}

func (r *inflated) Read(p []byte) (int, error) {
	if r.allowance < 0 {
		return 0, fmt.Errorf("it unpacks to more than %d times its size; unpack it first", maxRatio)
	}
	n, err := r.ReadCloser.Read(p)
	r.allowance -= int64(n)
	if err != nil && !errors.Is(err, io.EOF) {
		err = fmt.Errorf("its compression is damaged: %w", err)
	}
	return n, err
}
