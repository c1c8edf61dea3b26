package etext_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/polyshelf/polyshelf/ingest/etext"
	"github.com/polyshelf/polyshelf/model"
)

const (
	banner = "The Project Gutenberg EBook of Locks, by A. Keeper\n\n"
	start  = "*** START OF THIS PROJECT GUTENBERG EBOOK LOCKS ***\n\n"
	end    = "\n\n*** END OF THIS PROJECT GUTENBERG EBOOK LOCKS ***\n\nTerms follow."
	body   = "LOCKS\n\nA lock lifts a boat [see the plan]."
)

func unwrap(t *testing.T, text string) model.Item {
	t.Helper()
	item, ok := etext.Unwrap([]model.Page{{Text: strings.ReplaceAll(text, "\n", "\r\n")}})
	if !ok {
		t.Fatal("it was not taken for Project Gutenberg's")
	}
	return item
}

func TestRemovesTheWrapping(t *testing.T) {
	for name, text := range map[string]string{
		"markers":        banner + start + body + end,
		"no header":      start + body + end,
		"split marker":   banner + "***START OF THE PROJECT GUTENBERG EBOOK LOCKS AND\nWEIRS***\n" + body + end,
		"small print":    banner + "Terms.\n*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*Ver.04.29.93*END*\n\n" + body,
		"moved print":    banner + "The \"legal small print\" is\nat the end.\n\n" + body + end,
		"closing line":   banner + start + body + "\n\nEnd of Project Gutenberg's Locks, by A. Keeper" + end,
		"credit":         banner + start + "Produced by volunteers\nand others\n\n" + body + end,
		"bracketed note": banner + start + "[Transcriber's Note: spelling [sic] is kept.\n\nSo are hyphens.]\n\n" + body + end,
		"headed note":    banner + start + "Transcriber’s Notes:\n\nSpelling is kept.\n\n" + body + end,
		"wrapped note":   banner + start + body + "[Transcriber's\nNote: moved here.]" + end,
		"closed note":    banner + start + "[Transcriber's notes]\nSpelling is kept.\n\nThanks to all.\n[End Transcriber's notes]\n\n" + body + end,
		"editor's note":  banner + start + "[ Etext editor's note: a table is split.]\n\n" + body + end,
		"picture":        banner + start + "[Illustration]\n\n" + body + end,
		"caption":        banner + start + strings.Replace(body, "LOCKS", "[Illustration: LOCKS]", 1) + end,
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff([]model.Page{{Text: body}}, unwrap(t, text).Text.Pages); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestRemovesWhatFollowsTheBook(t *testing.T) {
	const last = "The errors of the transcribers are many."
	book := strings.Repeat("A lock lifts a boat.\n\n", 80) + last
	for _, after := range []string{
		"THE ETEXT EDITOR’S BOOKMARKS:",
		"Errata Noted by Transcriber:",
		"The following errors have been corrected by the etext\ntranscriber:",
		"The Project Gutenberg Etext of Locks\n***This file should be named locks.txt***",
	} {
		pages := unwrap(t, banner+start+book+"\n\n"+after+"\n\nOne line.\n\nAnother."+end).Text.Pages
		if text := pages[len(pages)-1].Text; !strings.HasSuffix(text, last) {
			t.Errorf("%.20s: the book ends %q", after, text[len(text)-40:])
		}
	}
}

func TestReadsTheHeader(t *testing.T) {
	item := unwrap(t, banner+"Title: Les Écluses\n       Tome 1\n\nAuthor: A. Keeper\n\nRelease Date: 2001 [EBook #77]\n\nLanguage: French\n\n"+start+body+end)
	want := &model.Record{
		Title: "Les Écluses: Tome 1", Authors: []string{"A. Keeper"}, Language: "fr",
		Identifiers: []model.Identifier{{Scheme: model.SchemeGutenberg, Value: "77"}},
	}
	if diff := cmp.Diff(want, item.Record); diff != "" || item.Key != "pg77" || !item.Identified || !item.Guessed {
		t.Errorf("%+v\n%s", item, diff)
	}
}

func TestLeavesOtherTextsAlone(t *testing.T) {
	if _, ok := etext.Unwrap([]model.Page{{Text: "An essay on Project Gutenberg's history.\n\nProduced by nobody."}}); ok {
		t.Error("an essay was taken for Project Gutenberg's")
	}
}
