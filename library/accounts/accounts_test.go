package accounts

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/store/storetest"
)

const password = "crème brûlée at noon"

// realCost is kept before the tests lower it for their hundreds of guesses.
var realCost, realDecoy = currentCost, decoyHash

func TestMain(m *testing.M) {
	currentCost = cost{kibibytes: 8, passes: 1, lanes: 1}
	decoyHash = strings.Replace(decoyHash, "m=19456", "m=8", 1)
	m.Run()
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func withAdmin(t *testing.T) *Registry {
	r := New(storetest.New(t))
	check(t, r.Add(t.Context(), "Desk", model.RoleAdmin, password))
	return r
}

// elapse lets time pass for the rows of a table.
func elapse(t *testing.T, r *Registry, table, interval string) {
	_, err := r.store.Pool().Exec(t.Context(), `UPDATE `+table+` SET expires = expires - $1::interval`, interval)
	check(t, err)
}

// together runs n calls at once, and counts those of which a condition holds.
func together(n int, call func(i int) bool) int {
	var group sync.WaitGroup
	held := make(chan struct{}, n)
	for i := range n {
		group.Go(func() {
			if call(i) {
				held <- struct{}{}
			}
		})
	}
	group.Wait()
	return len(held)
}

func TestHashesAreSaltedArgon2id(t *testing.T) {
	t.Parallel()
	hash, err := realCost.hash(t.Context(), password, []byte("sixteen byte sal"))
	check(t, err)
	if prefix := "$argon2id$v=19$m=19456,t=2,p=1$"; !strings.HasPrefix(hash, prefix) || !strings.HasPrefix(realDecoy, prefix) {
		t.Errorf("got the hash %s and the decoy %s", hash, realDecoy)
	}
	for typed, want := range map[string]bool{password: true, "cre\u0300me bru\u0302le\u0301e at noon": true, password + " ": false, "": false} {
		if got, err := matches(t.Context(), typed, hash); got != want || err != nil {
			t.Errorf("%q: got %t, %v", typed, got, err)
		}
	}
	one, _ := hashNewPassword(t.Context(), "desk", password)
	if other, _ := hashNewPassword(t.Context(), "desk", password); one == other {
		t.Errorf("both hashes are %q", one)
	}
}

func TestLoginsExpireAndAreStoredAsDigests(t *testing.T) {
	t.Parallel()
	r := withAdmin(t)
	login, err := r.SignIn(t.Context(), Attempt{Name: " DESK ", Password: password})
	check(t, err)
	if _, _, err := r.store.LoginHolder(t.Context(), []byte(login.Token)); !errors.Is(err, model.ErrNotFound) {
		t.Errorf("the token is stored as it is: %v", err)
	}
	for _, want := range []model.Role{model.RoleAdmin, ""} {
		elapse(t, r, "logins", "11 hours")
		if _, role, err := r.Holder(t.Context(), login.Token); role != want || err != nil {
			t.Errorf("got %q and %v, want %q", role, err, want)
		}
	}
}

func TestGuessesAreLimitedAcrossProcessesButLockNobodyOut(t *testing.T) {
	t.Parallel()
	r := withAdmin(t)
	processes := []*Registry{r, New(r.store)}
	known, err := r.SignIn(t.Context(), Attempt{Name: "desk", Password: password})
	check(t, err)
	guess := func(n int, attempt func(i int) Attempt, want int) {
		t.Helper()
		if tried := together(n, func(i int) bool {
			_, err := processes[i%2].SignIn(t.Context(), attempt(i))
			return errors.Is(err, ErrWrongPassword)
		}); tried != want {
			t.Errorf("%d guesses were tried, want %d", tried, want)
		}
	}
	signIn := func(address, pass string, want bool) {
		t.Helper()
		_, err := r.SignIn(t.Context(), Attempt{Name: "desk", Password: password, Address: address, Pass: pass})
		if _, throttled := errors.AsType[*ThrottledError](err); (err == nil) != want || throttled == want {
			t.Errorf("from %q with the pass %q: %v", address, pass, err)
		}
	}
	guess(120, func(int) Attempt { return Attempt{Name: "desk", Address: "here"} }, fewGuesses)
	signIn("here", "", false)
	signIn("here", "made.up", false)
	signIn("here", known.Pass, true)
	signIn("there", "", true)

	guess(120, func(i int) Attempt { return Attempt{Name: fmt.Sprint("name", i), Address: "yonder"} }, manyGuesses)
	guess(120, func(i int) Attempt { return Attempt{Name: "desk", Address: fmt.Sprint(i)} }, manyGuesses-fewGuesses)
	signIn("there", "", false)
	signIn("there", known.Pass, true)
	guess(20, func(int) Attempt { return Attempt{Name: "desk", Pass: known.Pass} }, fewGuesses)

	check(t, r.SetPassword(t.Context(), known.Account, password))
	signIn("here", "", true)
	signIn("yonder", "", false)
	elapse(t, r, "guesses", "15 minutes")
	signIn("yonder", "", true)
}

func TestAProgramsBurstOfRequestsIsNotThrottled(t *testing.T) {
	t.Parallel()
	r := withAdmin(t)
	if passed := together(50, func(int) bool {
		_, err := r.Check(t.Context(), Attempt{Name: "desk", Password: password})
		return err == nil
	}); passed != 50 {
		t.Errorf("%d of 50 requests passed", passed)
	}
}

func TestARememberedPasswordIsNoWayPastTheLimit(t *testing.T) {
	t.Parallel()
	r := withAdmin(t)
	try := func(address, password string) error {
		_, err := r.Check(t.Context(), Attempt{Name: "desk", Password: password, Address: address})
		return err
	}
	check(t, try("here", password))
	check(t, try("there", password))
	for i := range fewGuesses {
		if err := try("here", fmt.Sprint(i)); !errors.Is(err, ErrWrongPassword) {
			t.Fatal(err)
		}
	}
	if _, throttled := errors.AsType[*ThrottledError](try("here", password)); !throttled {
		t.Error("a guess past the limit was answered")
	}
	check(t, try("there", password))
}

func TestTwoAdminsCannotRemoveEachOther(t *testing.T) {
	t.Parallel()
	r := withAdmin(t)
	check(t, r.Add(t.Context(), "office", model.RoleAdmin, password))
	admins, err := r.store.Accounts(t.Context())
	check(t, err)
	if removed := together(2, func(i int) bool { return r.Remove(t.Context(), admins[i]) == nil }); removed != 1 {
		t.Errorf("%d were removed", removed)
	}
}

func TestSetupMakesOneAdmin(t *testing.T) {
	t.Parallel()
	r := New(storetest.New(t))
	newToken := func() string {
		token, err := r.SetupToken(t.Context())
		check(t, err)
		return token
	}
	stale := newToken()
	elapse(t, r, "setup_links", "1 day")
	tokens := []string{newToken(), newToken()}
	for _, token := range []string{stale, "", "made up"} {
		if err := r.SetUp(t.Context(), token, "desk", password); !errors.Is(err, model.ErrNotFound) {
			t.Errorf("the token %q gave %v", token, err)
		}
	}
	if made := together(6, func(i int) bool { return r.SetUp(t.Context(), tokens[i%2], fmt.Sprint("desk", i), password) == nil }); made != 1 {
		t.Errorf("%d administrators were made", made)
	}
	if token := newToken(); token != "" {
		t.Errorf("got the token %q with an administrator in place", token)
	}
}
