package dcmlda

import (
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/nearest"
)

const (
	companySize  = 100
	companyBooks = 100
)

// FindCompany sets the company of each topic, given its share of each book.
func FindCompany(topics []model.DCM, books []model.Vector) {
	byBook := nearest.NewIndex(books, companyBooks)
	var sums model.Accumulator
	for t := range topics {
		for _, book := range books[t].Top(companyBooks) {
			sums.AddVector(byBook.Postings(book.Index), book.Value)
		}
		company := slices.DeleteFunc(sums.TakeTop(companySize), func(e model.Entry) bool { return int(e.Index) == t })
		topics[t].Company = company.Scale(1 / company.Sum())
	}
}
