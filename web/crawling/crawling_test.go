package crawling_test

import (
	"strconv"
	"testing"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/web/crawling"
)

func TestALargeSitemapIsAnIndex(t *testing.T) {
	const fixedPages = 5
	for books, parts := range map[int]int{50_000 - fixedPages: 0, 50_001 - fixedPages: 2} {
		contents := collection.Contents{Books: make([]model.Book, books)}
		for i := range books {
			contents.Books[i] = model.Book{ID: model.BookID(i), Key: strconv.Itoa(i)}
		}
		ctx, sitemap := t.Context(), crawling.NewSitemap(collection.New(contents))
		root := sitemap.Root(ctx)
		if len(root.Parts) != parts || (root.XMLName.Local == "sitemapindex") != (parts > 0) || len(sitemap.Part(ctx, 1).Pages) != 50_000 {
			t.Errorf("%d books: %s with %d parts", books, root.XMLName.Local, len(root.Parts))
		}
		if last := sitemap.Part(ctx, 2); (last != nil) != (parts > 0) || last != nil && len(last.Pages) != 1 {
			t.Errorf("%d books: the second part is %+v", books, last)
		}
	}
}
