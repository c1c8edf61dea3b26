// Package signin holds the pages for signing in and for the care of accounts.
package signin

import (
	"fmt"

	"github.com/a-h/templ"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/web"
)

// Form is what a page's forms show. Passwords are never shown again.
type Form struct {
	Name string
	Role model.Role
	// MinPassword is the length of the shortest password allowed.
	MinPassword int
	// Problem says why the form was refused, and Done what it achieved.
	Problem, Done string
}

var roleNames = map[model.Role]string{
	model.RoleReader: "Reader", model.RoleLibrarian: "Librarian", model.RoleAdmin: "Administrator",
}

func roleField(role model.Role) templ.Component {
	options := web.Each(model.Roles, func(r model.Role) web.Option { return web.Option{Value: string(r), Label: roleNames[r]} })
	return web.Select(web.Input{
		Name: "role", Label: "Role", Value: string(role),
		Hint: "Readers need an account only in a private library. Librarians use the workbench. Administrators also import, train and manage accounts.",
	}, options...)
}

func nameField(name, autocomplete string) templ.Component {
	return web.Field(web.Input{Name: "name", Label: "Name", Value: name, Attributes: templ.Attributes{
		"required": true, "autocomplete": autocomplete, "autocapitalize": "none", "spellcheck": "false",
	}})
}

func passwordField(name, label string) templ.Component {
	return web.Field(web.Input{Name: name, Label: label, Type: "password", Attributes: templ.Attributes{
		"required": true, "autocomplete": "current-password",
	}})
}

// newPasswordFields asks for a password twice.
func newPasswordFields(f Form) templ.Component {
	attributes := templ.Attributes{"required": true, "autocomplete": "new-password", "minlength": f.MinPassword}
	return templ.Join(
		web.Field(web.Input{
			Name: "password", Label: "New password", Type: "password", Attributes: attributes,
			Hint: fmt.Sprintf("At least %d characters. A few unrelated words make a good one.", f.MinPassword),
		}),
		web.Field(web.Input{Name: "again", Label: "New password again", Type: "password", Attributes: attributes}),
	)
}
