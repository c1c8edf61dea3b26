package quality

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/polyshelf/polyshelf/model/vocabulary"
)

// The words that give away a topic that is no subject.
var (
	spoken = vocabulary.NewSet(`
		aboot afore agin ane anither auld ben bin canna cauld cum dat dar dem den dere dese dey didna dinna dis doan dunno
		fer fo folks frae fur gal gie git gude guid gwine hae hame hed hev jes jest jist ken kin lak mair marse massa maun mebbe missus
		muckle nae naething nebber neber ole ony onct ower reckon sae sah sartin sech sez sich sho suh ter thar thet tink uster
		wad wal weel wha whar wi wid wot wuz wus yer yez yo
		beene citie countrey doe foure hee onely owne sayd selfe shee sonne thinke warre wee whiche yeere yeeres`)
	spokenVerbs = vocabulary.NewSet(`anyth be call com do feel gett giv go hav keep laugh liv look mak morn noth runn say see sett sitt someth stand tak talk tell think try wait`)

	apparatus = vocabulary.NewSet(`
		appendix bibliography binding cents chap chapter chapters cloth contents copyright crown demy ebook edit edited edition editions
		engravings fcap fig figs frontispiece gilt gutenberg illus illustrated illustrations index introduction net octavo page pages
		plate postage postpaid preface price published publisher publishers reprinted revised section transcriber typographical
		vol vols volume volumes digitized google`)

	scraps = vocabulary.NewSet(`
		jan feb mar apr aug sept sep oct nov dec june july
		acad ann app bart bull capt cit col comp esq fol gen hist inst jour journ lib lieut loc mag mem mss phil proc rev sec sect seq ser soc sqq trans
		ted ter con com pre pro dis
		tbe tlie tho aud tiie thc ihe wliich liis tliat witli bnt`)

	endings = vocabulary.NewSet(`tion tions ing ings ment ments ness ous ble ance ence ity ture tive sion ful ers`)

	// divisions number the parts of a book, mostly in its running heads and notes.
	divisions = vocabulary.NewSet(`chap lect sect vol vols`)
)

// oldSpelling matches verbs such as "knoweth", and the u and v of early printers: "ouer", "vpon".
var oldSpelling = regexp.MustCompile(`^.{3,}[^ib]eth$|[aeio]ue[drs]?$|^v[npst]`)

// isDialect knows some spellings of speech, and the forms of others: "goin", "knoweth".
func isDialect(word string) bool {
	stem, clipped := strings.CutSuffix(word, "in")
	return clipped && spokenVerbs.Has(stem) || spoken.Has(word) || oldSpelling.MatchString(word)
}

// isScrap reports whether a word is an abbreviation, a misreading or a fragment.
func isScrap(word string) bool { return scraps.Has(word) || isFragment(word) }

// isApparatus reports whether a word belongs to title pages, notes and publishers' lists.
func isApparatus(word string) bool {
	return apparatus.Has(word) || scraps.Has(word) || endings.Has(word)
}

// isFragment reports whether a word is the end of another, or Latin letters without a vowel.
func isFragment(word string) bool {
	return endings.Has(word) || !strings.ContainsFunc(word, func(r rune) bool { return r > unicode.MaxASCII || strings.ContainsRune("aeiouy", r) })
}

// Presentable reports whether a folded word deserves a place in a topic's list.
func Presentable(word string) bool { return !isFragment(word) && !divisions.Has(word) }
