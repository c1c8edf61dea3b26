package naming

// shipped are the classifier's weights in a library without subject headings.
var shipped = features{
	bias: -2, probability: 0.7, rank: -0.4, spread: 0.5, exclusivity: 1, isPhrase: -0.3, isLong: -0.2, bond: 2, phraseBooks: 0.2,
	absorbed: -2, proper: 0.2, person: -0.2, place: 0.3, determined: 1.5, closing: 2, plural: 0.4, verbal: -1.5, abstract: 0.4, shouted: 1, inTitles: 2,
}

func (w *features) score(f *features) float64 {
	var sum float64
	for i := range f {
		sum += w[i] * f[i]
	}
	return sum
}
