package web

import "testing"

func TestCoverTypeLeavesRoomForTheWidestWord(t *testing.T) {
	for title, want := range map[string]string{
		"Up From Slavery":                 "short",
		"The Life of Cesare Borgia, Duke": "",
		"The Battle of Gettysburg, 1863":  "long",
		"Marion Harland's Autobiography":  "wide",
		"Navigation":                      "long",
		"NAVIGATION":                      "wide",
	} {
		if got := coverType(title); got != want {
			t.Errorf("%q is set %q, want %q", title, got, want)
		}
	}
}
