package loop

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"

	"github.com/google/jsonschema-go/jsonschema"
)

// MaxAnswerBytes is the size past which an answer is refused unread.
const MaxAnswerBytes = 1 << 20

// ParseAnswer reads an answer from JSON, bare or in one code block. Its error is a [*Refusal].
func ParseAnswer(data []byte) (Answer, error) {
	refuse := func(problem string) (Answer, error) { return Answer{}, &Refusal{[]string{problem}} }
	if len(data) > MaxAnswerBytes {
		return refuse(fmt.Sprintf("the answer is larger than %d bytes: say less", MaxAnswerBytes))
	}
	if data = unwrap(data); len(bytes.TrimSpace(data)) == 0 {
		return refuse("the answer is empty; give one JSON object that follows answer_schema")
	}
	var answer *Answer
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&answer); err != nil {
		return refuse(fmt.Sprintf("the answer must be one JSON object that follows answer_schema: %v", err))
	}
	if answer == nil || !json.Valid(data) {
		return refuse("the answer must be one JSON object and nothing else")
	}
	return *answer, nil
}

var (
	preamble = regexp.MustCompile(`(?s)\A\x{FEFF}?(?:\s*<think>.*?</think>)?`)
	fenced   = regexp.MustCompile("(?ms)^```\\w*\\s*$(.*?)^```\\s*$")
)

// unwrap removes what models put around JSON. Of several code blocks it picks
// none, since one may be a quote of something planted.
func unwrap(data []byte) []byte {
	data = data[len(preamble.Find(data)):]
	if blocks := fenced.FindAllSubmatch(data, 2); len(blocks) == 1 {
		return blocks[0][1]
	}
	return data
}

// schemaOf describes T strictly enough for every model's structured output:
// each property is required and no other is allowed.
func schemaOf[T any]() (json.RawMessage, error) {
	schema, err := jsonschema.For[T](nil)
	if err != nil {
		return nil, err
	}
	return json.Marshal(schema)
}
