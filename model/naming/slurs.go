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
	blackamoor bushman bushmen chinaman chinamen chink coolie coon cripple dago dagoe darkey darkie darky
	faggot gipsie gipsy gook greaser gypsie gypsy halfbreed hottentot hun boche idiot imbecile injin injun jap jewess kaffir kafir kike
	lunatic mammy mulatto mulattoe negress negresse negro negroe negroid nigga niggah nigger nigra octoroon papist
	piccaninnie piccaninny pickaninnie pickaninny popery quadroon redskin retard sambo savage sheeny spic
	squaw wetback whore wog wop yid heathen eskimo esquimaux`)

// IsSlur reports whether a folded word is one that the library must not use itself.
func IsSlur(word string) bool { return slurs[word] || slurs[strings.TrimSuffix(word, "s")] }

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
	return t, !slices.ContainsFunc(t.words, func(w int32) bool { return IsSlur(n.vocabulary.Words[w]) })
}
