package accounts

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/sync/semaphore"
	"golang.org/x/text/unicode/norm"

	"github.com/polyshelf/polyshelf/model"
)

// The lengths that a password may have, in characters.
const (
	MinPassword = 12
	maxPassword = 256
)

// cost is the work of one Argon2id hash.
type cost struct {
	kibibytes, passes uint32
	lanes             uint8
}

// currentCost is one of the settings in OWASP's Password Storage Cheat Sheet. Each
// hash records its own cost, so this can be raised.
var currentCost = cost{kibibytes: 19 << 10, passes: 2, lanes: 1}

// hashFormat is the PHC string format, up to the salt.
const hashFormat = "$argon2id$v=19$m=%d,t=%d,p=%d$%s"

// hashing bounds the memory and the cores that a flood of sign-ins can take.
var hashing = semaphore.NewWeighted(2)

// decoyHash matches no password. It is tried for a name that has no account, so that
// the time taken does not give away which names exist.
var decoyHash = fmt.Sprintf(hashFormat, currentCost.kibibytes, currentCost.passes, currentCost.lanes, "c2FsdHNhbHRzYWx0$")

// hash derives a password's PHC string. Passwords that differ only in Unicode form,
// as one password can from one keyboard to another, give the same.
func (c cost) hash(ctx context.Context, password string, salt []byte) (string, error) {
	if err := hashing.Acquire(ctx, 1); err != nil {
		return "", err
	}
	defer hashing.Release(1)
	key := argon2.IDKey([]byte(norm.NFKC.String(password)), salt, c.passes, c.kibibytes, c.lanes, 32)
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf(hashFormat, c.kibibytes, c.passes, c.lanes, encode(salt)+"$"+encode(key)), nil
}

// hashNewPassword checks that a password is fit for an account, and hashes it.
func hashNewPassword(ctx context.Context, name, password string) (string, error) {
	if n := utf8.RuneCountInString(password); n < MinPassword || n > maxPassword {
		return "", model.Errorf(model.ErrInvalid, "a password has %d to %d characters: a few unrelated words make a good one",
			MinPassword, maxPassword)
	}
	if canonical(password) == name {
		return "", model.Errorf(model.ErrInvalid, "the password must differ from the name")
	}
	salt := make([]byte, 16)
	_, _ = rand.Read(salt) // It never fails.
	return currentCost.hash(ctx, password, salt)
}

// matches reports whether a password is the one that was hashed.
func matches(ctx context.Context, password, hash string) (bool, error) {
	var c cost
	var rest string
	if _, err := fmt.Sscanf(hash, hashFormat, &c.kibibytes, &c.passes, &c.lanes, &rest); err != nil {
		return false, fmt.Errorf("read a password's hash: %w", err)
	}
	encodedSalt, _, _ := strings.Cut(rest, "$")
	salt, err := base64.RawStdEncoding.DecodeString(encodedSalt)
	if err != nil {
		return false, fmt.Errorf("read a password's salt: %w", err)
	}
	again, err := c.hash(ctx, password, salt)
	return subtle.ConstantTimeCompare([]byte(again), []byte(hash)) == 1, err
}
