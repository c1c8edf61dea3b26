package index

import (
	"cmp"
	"context"
	"slices"
	"unicode/utf8"

	bleve "github.com/blevesearch/bleve_index_api"
)

// Word is a word that the library's books use.
type Word struct {
	Spelling string
	// Books counts the books that use it more than once or have it in their record.
	Books int
}

const (
	// maxWords is how many corrections or completions are returned.
	maxWords = 10
	// maxScanned bounds the work of completing a short prefix.
	maxScanned = 3000
	// Words are corrected by one edit from shortWord letters, and by two from longWord.
	shortWord, longWord = 3, 6
)

func (r *reader) similar(word string) ([]Word, error) {
	letters := utf8.RuneCountInString(word)
	if letters < shortWord || len(word) > maxWordBytes/2 {
		return nil, nil
	}
	words, err := r.within(1, word)
	if err == nil && letters >= longWord && len(words) == 0 {
		words, err = r.within(2, word)
	}
	return likeliest(words), err
}

// within returns the words that are at most some edits from a word.
func (r *reader) within(edits int, word string) ([]Word, error) {
	dictionary, err := r.FieldDictFuzzy(spellingField, word, edits, "")
	if err != nil {
		return nil, err
	}
	var words []Word
	err = eachEntry(dictionary, func(entry *bleve.DictEntry) bool {
		if entry.Term != word {
			words = append(words, Word{Spelling: entry.Term})
		}
		return len(words) < maxScanned
	})
	if err != nil {
		return nil, err
	}
	return r.counted(words)
}

// counted counts the books that have each word, and drops those that none has. A
// dictionary's own entries and counts outlast deleted books.
func (r *reader) counted(words []Word) ([]Word, error) {
	var used []Word
	for _, w := range words {
		postings, err := r.TermFieldReader(context.Background(), []byte(w.Spelling), spellingField, false, false, false)
		if err != nil {
			return nil, err
		}
		if books := int(postings.Count()); books > 0 {
			used = append(used, Word{w.Spelling, books})
		}
		if err := postings.Close(); err != nil {
			return nil, err
		}
	}
	return used, nil
}

// Beginning is a word to complete.
type Beginning struct {
	// Prefix is plain.
	Prefix string
	// Likely are common words with the prefix. In a large library they may lie beyond
	// the words that can be scanned.
	Likely []string
}

func (r *reader) complete(b Beginning) ([]Word, error) {
	dictionary, err := r.FieldDictPrefix(spellingField, []byte(b.Prefix))
	if err != nil {
		return nil, err
	}
	var words []Word
	err = eachEntry(dictionary, func(entry *bleve.DictEntry) bool {
		words = append(words, Word{Spelling: entry.Term, Books: int(entry.Count)})
		return len(words) < maxScanned
	})
	if err != nil {
		return nil, err
	}
	words = likeliest(words)
	for _, likely := range b.Likely {
		if !slices.ContainsFunc(words, func(w Word) bool { return w.Spelling == likely }) {
			words = append(words, Word{Spelling: likely})
		}
	}
	words, err = r.counted(words)
	return likeliest(words), err
}

func likeliest(words []Word) []Word {
	slices.SortStableFunc(words, func(a, b Word) int { return cmp.Compare(b.Books, a.Books) })
	return words[:min(len(words), maxWords)]
}
