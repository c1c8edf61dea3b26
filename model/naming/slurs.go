package naming

import (
	"slices"
	"strings"

	"github.com/polyshelf/polyshelf/model/vocabulary"
)

// slurs are words of contempt, or words for people that have become so, which old
// books use freely. The books stay as they were printed, but the library does not
// speak these words in its own voice.
var slurs = vocabulary.NewSet(`
	blackamoor bushman chinaman chink coolie coon cripple dago darkey darkie darky
	faggot gipsy gook greaser gypsy halfbreed hottentot hun boche idiot imbecile injin injun jap jewess kaffir kafir kike
	lunatic mammy mulatto negress negro negroid nigga niggah nigger nigra octoroon papist
	piccaninny pickaninny popery quadroon redskin retard sambo savage sheeny spic
	squaw wetback whore wog wop yid heathen eskimo esquimaux`)

// IsSlur reports whether a folded word is one that the library must not use itself.
func IsSlur(word string) bool {
	return slurs[word] || slices.ContainsFunc(pluralEndings, func(endings [2]string) bool {
		root, ok := strings.CutSuffix(word, endings[0])
		// "Spices" is no plural of a slur: only some letters take "es".
		return ok && slurs[root+endings[1]] && (endings[0] != "es" || strings.HasSuffix(root, "o") || strings.HasSuffix(root, "s"))
	})
}

// respectful gives today's words for some peoples, so that a topic about them can say so.
var respectful = map[string]string{
	"negro": "Black people", "negroes": "Black people", "eskimo": "Inuit", "eskimos": "Inuit", "esquimaux": "Inuit",
	"gipsies": "Roma", "gypsies": "Roma", "hottentots": "Khoikhoi", "bushmen": "San people", "chinamen": "Chinese people",
}

// speakable returns a term as the library may say it, if it may at all.
func (n *Namer) speakable(t term) (term, bool) {
	if better, ok := respectful[n.vocabulary.Words[t.words[0]]]; ok && len(t.words) == 1 {
		t.text = better
		return t, true
	}
	before := ""
	for _, w := range t.words {
		word := n.vocabulary.Words[w]
		if IsSlur(word) || IsSlur(before+word) { // As in "half-breed".
			return t, false
		}
		before = word
	}
	return t, true
}
