package prose

var negations = LazySet("not no never without avoid dont nor stop")

// Negates reports whether the words just before the one at index i deny it,
// as in "no need to add". "Why not add" and "shouldn't we add?" ask for it instead,
// and so does "don't forget to add".
func (s Sentence) Negates(i int) bool {
	for j := i - 1; j >= max(0, i-4) && !s.Words[j+1].AfterPause; j-- {
		switch w := s.Words[j]; {
		case w.Stem == "but" || w.Stem == "so" || w.Stem == "and" || w.Stem == "forget":
			return false
		case !w.Code && negations()[w.Stem]:
			return w.Stem != "not" || !s.IsQuestion() && (j == 0 || s.Words[j-1].Stem != "why")
		}
	}
	return false
}
