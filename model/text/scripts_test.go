package text_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/unicode/norm"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/text"
)

func TestAccentedWordsStayWholeHoweverComposed(t *testing.T) {
	const page = "λόγος déjà ſcha\u0364dlich ﬁn किताब"
	want := []string{"λόγος", "déjà", "schädlich", "fin", "किताब"}
	for _, form := range []norm.Form{norm.NFC, norm.NFD} {
		tokens := text.Tokenise(&model.Text{Pages: []model.Page{{Text: form.String(page)}}})
		if diff := cmp.Diff(want, tokens.Forms); diff != "" || tokens.Len() != len(want) {
			t.Errorf("%d tokens (-want +got)\n%s", tokens.Len(), diff)
		}
	}
}
