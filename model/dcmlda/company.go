package dcmlda

import (
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/nearest"
)

const (
	companySize = 100
	// Company is sought in this many of a topic's books, and this many of each one's topics.
	booksSearched, topicsSearched = 100, 100
)

// FindCompany sets the company of each topic, given its share of each book.
func FindCompany(topics []model.DCM, books []model.Vector) {
	byBook := nearest.NewIndex(books, topicsSearched)
	var sums model.Accumulator
	for t := range topics {
		for _, book := range books[t].Top(booksSearched) {
			sums.AddVector(byBook.Postings(book.Index), book.Value)
		}
		company := slices.DeleteFunc(sums.TakeTop(companySize), func(e model.Entry) bool { return int(e.Index) == t })
		topics[t].Company = company.Scale(1 / company.Sum())
	}
}
