package decode

import (
	"errors"
	"fmt"

	"github.com/polyshelf/polyshelf/model"
)

// Invalid words a parser's error for users, after the place where it arose. An
// error that is already meant for users keeps its kind.
func Invalid(err error, format string, args ...any) error {
	kind := model.ErrInvalid
	if user, ok := errors.AsType[*model.UserError](err); ok {
		kind = user.Kind
	}
	return model.Errorf(kind, "%s: %v", fmt.Sprintf(format, args...), err)
}
