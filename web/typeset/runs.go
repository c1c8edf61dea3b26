package typeset

import (
	"context"
	"html"
	"io"

	"github.com/a-h/templ"
)

// Runs draws text with its marks and italics. It is not a template, because that
// would put spaces between the runs.
func Runs(runs []Run) templ.Component {
	return templ.ComponentFunc(func(_ context.Context, w io.Writer) error {
		for _, run := range runs {
			markup := html.EscapeString(run.Text)
			if run.Italic {
				markup = "<i>" + markup + "</i>"
			}
			if run.Marked {
				markup = "<mark>" + markup + "</mark>"
			}
			if _, err := io.WriteString(w, markup); err != nil {
				return err
			}
		}
		return nil
	})
}
