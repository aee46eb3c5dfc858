package symptom

// A sieve remembers roughly which runs of four bytes a text has. It rules out
// most of the catalog after one pass, where searching would take one for each phrase.
type sieve [1 << 8]uint64

func (s *sieve) add(text string) {
	for i := 0; i+4 <= len(text); i++ {
		word, bit := slot(text[i : i+4])
		s[word] |= bit
	}
}

func (s *sieve) mayHold(phrase string) bool {
	for i := 0; i+4 <= len(phrase); i += 2 {
		if word, bit := slot(phrase[i : i+4]); s[word]&bit == 0 {
			return false
		}
	}
	return true
}

func slot(four string) (word uint8, bit uint64) {
	const golden = 0x9e3779b1
	hash := (uint32(four[0]) | uint32(four[1])<<8 | uint32(four[2])<<16 | uint32(four[3])<<24) * golden
	return uint8(hash >> 24), 1 << (hash >> 18 & 63)
}
