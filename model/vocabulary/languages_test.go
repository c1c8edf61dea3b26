package vocabulary_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/polyshelf/polyshelf/model/text"
	"github.com/polyshelf/polyshelf/model/vocabulary"
)

func TestEachLanguageKeepsOnlyItsContentWords(t *testing.T) {
	for language, tc := range map[string]struct{ sentence, want string }{
		"en": {"Tlie bees, wliich hath been there, were not in their hive.", "bees hive"},
		"fr": {"Quoiqu'elles doivent être auprès de la ruche, l'abeille n'y étoit guère.", "ruche abeille"},
		"de": {"Obgleich diejenigen Bienen damals daselbst seyn mußten, war kein Honig darüber.", "Bienen Honig"},
		"la": {"Quamvis apes vix satis mellis habere possunt, numquam tamen sine cera sunt.", "apes mellis cera"},
	} {
		var kept []string
		for w := range text.Words(tc.sentence) {
			if word := tc.sentence[w.Start:w.End]; !vocabulary.IsStopWord(language, word) {
				kept = append(kept, word)
			}
		}
		if !slices.Equal(kept, strings.Fields(tc.want)) {
			t.Errorf("%s keeps %q", language, kept)
		}
	}
}
