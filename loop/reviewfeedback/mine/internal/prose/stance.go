package prose

var negations = NewSet("not no never without avoid dont nor")

// Negates reports whether the words just before the one at index i deny it,
// as in "no need to add". "Why not add" and "shouldn't we add" ask for it instead.
func (s Sentence) Negates(i int) bool {
	for j := i - 1; j >= max(0, i-4) && !s.Words[j+1].AfterPause && s.Words[j].Stem != "but"; j-- {
		if w := s.Words[j]; !w.Code && negations[w.Stem] {
			return w.Stem != "not" || !s.IsQuestion() && (j == 0 || s.Words[j-1].Stem != "why")
		}
	}
	return false
}
