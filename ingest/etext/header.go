package etext

import (
	"regexp"
	"strings"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/model"
)

var (
	// A field goes on over the indented lines that follow it.
	headerField = regexp.MustCompile(`(?m)^ *(Title|Authors?|Language) ?: *(.*(?:\n[ \t]+\S.*)*)`)
	bookNumber  = regexp.MustCompile(`(?i)\[e-?(?:book|text) ?(?:#|no\. ?)0*(\d+)|GUTENBERG EBOOK (\d+) \*`)
	// Old headers have no fields, but open with a line such as "The Project
	// Gutenberg Etext of Walden, by Thoreau".
	banner   = regexp.MustCompile(`(?i)^[\s*]*(?:the )?project gutenberg(?:['’]s)?(?: e-?(?:book|text),?)?(?: of)? ([^*\n]+?)(?:,? by ([^*\n]+))?\**\n`)
	fileName = regexp.MustCompile(`^(?:pg)?([1-9]\d{0,5})(?:-images)?(?:-[038h])?$`)
)

// describe makes an item, as yet without a text, from a header.
func describe(header string) model.Item {
	record := &model.Record{}
	if m := banner.FindStringSubmatch(header); m != nil {
		record.Title = strings.TrimSpace(m[1])
		if author := strings.TrimSpace(m[2]); author != "" {
			record.Authors = []string{author}
		}
	}
	for _, m := range headerField.FindAllStringSubmatch(header, -1) {
		lines := strings.Split(m[2], "\n")
		for i, line := range lines {
			lines[i] = strings.TrimSpace(line)
		}
		switch {
		case lines[0] == "":
		case m[1] == "Title":
			record.Title = decode.Title(m[2])
		case m[1] == "Language":
			record.Language = decode.Language(lines[0])
		default:
			record.Authors = lines
		}
	}
	item := model.Item{Record: record, Guessed: true}
	if m := bookNumber.FindStringSubmatch(header); m != nil {
		Identify(&item, m[1]+m[2])
	}
	return item
}

// Number returns the number in the stem of a file named as Project Gutenberg
// names them, such as "pg20762-images" or "20762-8", or else "".
func Number(stem string) string {
	if m := fileName.FindStringSubmatch(stem); m != nil {
		return m[1]
	}
	return ""
}

// Identify makes item Project Gutenberg's book of the given number.
func Identify(item *model.Item, number string) {
	item.Key = "pg" + number
	item.Identify(model.SchemeGutenberg, number)
}
