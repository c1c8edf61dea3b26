package accounts

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"time"

	"github.com/polyshelf/polyshelf/model"
)

// loginLife is how long a login lasts: a working day, and no longer.
const loginLife = 12 * time.Hour

// ErrWrongPassword is also the answer to a name that has no account.
var ErrWrongPassword = model.Errorf(model.ErrInvalid, "the name or the password is wrong")

// Attempt is one try at signing in.
type Attempt struct {
	Name, Password string
	// Address is where it comes from.
	Address string
	// Pass is the [Login.Pass] that the browser was last given, if any.
	Pass string
}

// Login is the result of signing in.
type Login struct {
	Account model.Account
	// Token stands for the account until it expires or is revoked.
	Token string
	// Pass shows later that this browser has known the password, which frees it from
	// the limits that strangers' guesses run into. It signs nobody in.
	Pass string
}

// SignIn starts a login. It fails with [ErrWrongPassword] or a [ThrottledError].
func (r *Registry) SignIn(ctx context.Context, a Attempt) (Login, error) {
	account, hash, err := r.credentials(ctx, a.Name)
	if err == nil {
		err = r.verify(ctx, a, hash)
	}
	if err != nil {
		return Login{}, err
	}
	login := Login{Account: account, Token: rand.Text(), Pass: newPass(hash)}
	err = r.store.AddLogin(ctx, digest(login.Token), account.Name, hash, loginLife)
	if errors.Is(err, model.ErrNotFound) {
		err = ErrWrongPassword
	}
	return login, err
}

// client is a program that uses an account from an address.
type client struct{ name, address string }

// clientsRemembered bounds the passwords that [Registry.Check] can recognise.
const clientsRemembered = 10_000

// Check verifies a password without starting a login. It suits clients that send one
// with every request, since a right password is hashed only the first time.
func (r *Registry) Check(ctx context.Context, a Attempt) (model.Account, error) {
	account, hash, err := r.credentials(ctx, a.Name)
	if err != nil {
		return model.Account{}, err
	}
	sealed := seal(r.secret, canonical(a.Name)+":"+hash+":"+a.Password)
	from := client{account.Name, a.Address}
	if known, _ := r.checked.Get(from); known == sealed {
		return account, nil
	}
	// Were it kept, guesses could be tried against it without being counted.
	r.checked.Remove(from)
	// Requests that arrive together are one guess, and one hash.
	_, err, _ = r.checking.Do(sealed, func() (any, error) { return nil, r.verify(context.WithoutCancel(ctx), a, hash) })
	if err != nil {
		return model.Account{}, err
	}
	r.checked.Add(from, sealed)
	return account, nil
}

// credentials returns an account and its password's hash, or else the decoy.
func (r *Registry) credentials(ctx context.Context, name string) (model.Account, string, error) {
	account, hash, err := r.store.Account(ctx, canonical(name))
	if errors.Is(err, model.ErrNotFound) {
		return account, decoyHash, nil
	}
	return account, hash, err
}

// verify tries a password. The guess is counted first and taken back if it is right,
// so that guesses made all at once cannot pass the limits.
func (r *Registry) verify(ctx context.Context, a Attempt, hash string) error {
	buckets := bucketsOf(a, hash)
	if err := r.countGuess(ctx, buckets); err != nil {
		return err
	}
	right, err := matches(ctx, a.Password, hash)
	if err != nil {
		return err
	}
	if !right {
		return ErrWrongPassword
	}
	return r.uncountGuess(ctx, buckets)
}

// Holder returns the name and role that a login's token stands for. Both are empty if
// it is unknown, expired or revoked.
func (r *Registry) Holder(ctx context.Context, token string) (string, model.Role, error) {
	name, role, err := r.store.LoginHolder(ctx, digest(token))
	if errors.Is(err, model.ErrNotFound) {
		return "", "", nil
	}
	return name, role, err
}

// SignOut ends a login.
func (r *Registry) SignOut(ctx context.Context, token string) error {
	return r.store.DeleteLogin(ctx, digest(token))
}

func digest(s string) []byte {
	sum := sha256.Sum256([]byte(s))
	return sum[:]
}

// seal returns a text that only a holder of the key can make from the message.
func seal(key, message string) string {
	mac := hmac.New(sha256.New, []byte(key))
	mac.Write([]byte(message))
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}
