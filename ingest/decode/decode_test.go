package decode_test

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/model"
)

func TestText(t *testing.T) {
	for _, raw := range []string{"café", "\xef\xbb\xbfcafé", "caf\xe9", "\xff\xfec\x00a\x00f\x00\xe9\x00"} {
		if got := decode.Text([]byte(raw)); got != "café" {
			t.Errorf("Text(%q) = %q", raw, got)
		}
	}
}

func TestLanguage(t *testing.T) {
	for name, want := range map[string]string{
		"en": "en", "eng": "en", "English": "en", "en_GB": "en", "fre": "fr", "fra": "fr", "français": "fr",
		"ger": "de", "dut": "nl", "chi": "zh", "lat": "la", "Latin": "la", "grc": "grc", "gre": "el", "heb": "he",
		"nor": "no", "und": "", "mul": "", "zxx": "", "|||": "", "": "", "unknown": "",
	} {
		if got := decode.Language(name); got != want {
			t.Errorf("Language(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestKey(t *testing.T) {
	for name, want := range map[string]string{
		"pg20762": "pg20762", "TheLife_1.2": "TheLife_1.2", "Émile, ou (1762)": "Emile-ou-1762", " ": "",
		"loc.ark:/13960/t67": "loc.ark-13960-t67",
	} {
		if got := decode.Key(name); got != want {
			t.Errorf("Key(%q) = %q, want %q", name, got, want)
		}
	}
	if decode.Key("Война 1") == decode.Key("Мир 1") {
		t.Error("names in another script share a key")
	}
}

func TestKeysAreSafeAndSettled(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		key := decode.Key(rapid.String().Draw(t, "name"))
		if url.PathEscape(key) != key || key == "." || key == ".." || decode.Key(key) != key {
			t.Fatalf("key %q", key)
		}
	})
}

func xmlText(document string) (string, error) {
	var text string
	err := decode.XML(strings.NewReader(document)).Decode(&text)
	return text, err
}

func TestXML(t *testing.T) {
	outside := filepath.Join(t.TempDir(), "outside.txt")
	if err := os.WriteFile(outside, []byte("outside"), 0o600); err != nil {
		t.Fatal(err)
	}
	for document, want := range map[string]string{
		"\ufeff<a>caf&eacute;\x0cnoir</a>":                                            "café noir",
		"<?xml version='1.0' encoding='ISO-8859-1'?><a>caf\xe9</a>":                   "café",
		"\xff\xfe<\x00a\x00>\x00\xe9\x00<\x00/\x00a\x00>\x00":                         "é",
		`<!DOCTYPE a [<!ENTITY e "&#233;"><!ENTITY c 'caf&e;'>]><a>&c;</a>`:           "café",
		`<!DOCTYPE a [<!ENTITY x SYSTEM "` + outside + `">]><a>(&x;)</a>`:             "()",
		"<a>" + strings.Repeat("<b c='>'/><!-- > <p> --><![CDATA[]]>", 600) + "x</a>": "x",
	} {
		if got, err := xmlText(document); got != want || err != nil {
			t.Errorf("%.60q: got %q, %v; want %q", document, got, err, want)
		}
	}
}

func TestXMLRefusesExcess(t *testing.T) {
	laughs := []byte(`<!ENTITY e0 "ha">`)
	for i := range 12 {
		laughs = fmt.Appendf(laughs, `<!ENTITY e%d "%s">`, i+1, strings.Repeat(fmt.Sprintf("&e%d;", i), 10))
	}
	for name, document := range map[string]string{
		"attributes":        "<a " + strings.Repeat(`b="" `, 1<<20) + "/>",
		"depth":             strings.Repeat("<a>", decode.MaxDepth+1),
		"nested entities":   "<!DOCTYPE a [" + string(laughs) + "]><a>&e12;</a>",
		"repeated entities": `<!DOCTYPE a [<!ENTITY e "` + strings.Repeat("x", 16000) + `">]><a>` + strings.Repeat("&e;", 1e5),
	} {
		if _, err := xmlText(document); !errors.Is(err, model.ErrTooLarge) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
