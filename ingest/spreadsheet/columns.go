package spreadsheet

import (
	"regexp"
	"strings"

	"github.com/polyshelf/polyshelf/model/text"
)

// column is what the cells under one name mean.
type column int

const (
	unknown column = iota
	gutenbergNumber
	identifier
	fileName
	title
	subtitle
	authors
	contributors
	date
	issued // A release date at Project Gutenberg, the date of publication elsewhere.
	language
	publisher
	place
	description
	subjects
	lcshSubjects
	keywords
	genres
	isbn
	lccn
	oclc
	address
)

// columnNames lists each column's names, without case, accents or spaces.
var columnNames = map[column]string{
	gutenbergNumber: "text# textno textnumber gutenbergid etextno etext# ebook# ebookno",
	identifier:      "id key identifier bookid itemid recordid recordnumber controlnumber bibid",
	fileName:        "file filename filepath path textfile",
	title:           "title booktitle maintitle titel titre titulo titolo",
	subtitle:        "subtitle untertitel soustitre",
	authors: "author authors authorname primaryauthor creator creators writer " +
		"autor autoren autores autore auteur auteurs verfasser",
	contributors: "contributor contributors additionalauthors otherauthors secondaryauthor editor editors translator illustrator",
	date: "year date published pubdate pubyear publicationyear publicationdate yearpublished datepublished " +
		"yearofpublication dateofpublication jahr erscheinungsjahr annee ano anno",
	issued:       "issued dateissued",
	language:     "language languages lang languageiso sprache langue idioma lingua",
	publisher:    "publisher publishers verlag editeur editorial editore",
	place:        "place placeofpublication publicationplace pubplace ort",
	description:  "description abstract abstractnote summary",
	subjects:     "subject subjects subjectheading subjectheadings heading headings topic topics schlagwort schlagworter sujet sujets materia materias",
	lcshSubjects: "lcsh subjectlcsh lcsubjects lcsubjectheadings",
	keywords:     "keyword keywords tag tags manualtags",
	genres:       "genre genres",
	isbn:         "isbn isbns",
	lccn:         "lccn",
	oclc:         "oclc oclcnumber oclcno oclc#",
	address:      "url uri link identifieruri",
}

var columnsByName = func() map[string]column {
	byName := map[string]column{}
	for c, names := range columnNames {
		for name := range strings.FieldsSeq(names) {
			byName[name] = c
		}
	}
	return byName
}()

// nameNoise matches a Dublin Core prefix, a remark in brackets, and the spaces,
// punctuation and numbers of names such as "Subject 2".
var nameNoise = regexp.MustCompile(`^dc(terms)?[.:_ ](contributor\.)?|\(.*\)|\[.*\]|[^a-z#]`)

func columnNamed(name string) column {
	if len(name) > 100 {
		return unknown
	}
	return columnsByName[nameNoise.ReplaceAllString(text.Plain(strings.TrimSpace(name)), "")]
}
