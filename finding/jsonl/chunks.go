package jsonl

import (
	"bytes"
	"io"
)

// chunks is a buffer that, unlike [bytes.Buffer], never holds more than was written to it.
type chunks [][]byte

func (c *chunks) Write(p []byte) (int, error) {
	*c = append(*c, bytes.Clone(p))
	return len(p), nil
}

func (c *chunks) reader() io.Reader {
	readers := make([]io.Reader, len(*c))
	for i, chunk := range *c {
		readers[i] = bytes.NewReader(chunk)
	}
	return io.MultiReader(readers...)
}
