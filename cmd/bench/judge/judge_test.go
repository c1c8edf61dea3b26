package judge

import (
	"fmt"
	"math"
	"strings"
	"testing"
)

func expect(t *testing.T, name string, got, want float64) {
	t.Helper()
	if math.Abs(got-want) > 1e-9 {
		t.Errorf("%s is %v, want %v", name, got, want)
	}
}

func TestRelevance(t *testing.T) {
	// The first query finds two of three at ranks 1 and 3, and the second finds nothing.
	got, err := Relevance("1 Q0 a 1 9 x\n1 Q0 a 2 8 x\n1 Q0 b 3 7 x\r\n\n1 Q0 c 4 6 x\n", "1 0 a 1\n1 0 b 0\n1 0 c 2\n1 0 d 1\n2 0 a 1\n3 0 a 0\n")
	if err != nil {
		t.Fatal(err)
	}
	expect(t, "MAP", got, (1+2.0/3)/3/2)
	for run, want := range map[string]string{"\n1 Q0 a": "line 2 has fewer", "1 Q0 a first": `"first"`} {
		if _, err := Relevance(run, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want a mention of %q", run, err, want)
		}
	}
}

func TestDiscovery(t *testing.T) {
	// Items 0 to 9 have the label, and items 2 to 13 the topic.
	var items []Item
	var export Export
	for i := range 20 {
		item, book := Item{Taught: i < 5}, Book{Suggestions: []string{"wheat"}}
		if i < 10 {
			item.Labels = []string{"wheat"}
		}
		if i >= 2 && i < 14 {
			book.Topics = []Share{{"1", 1}}
		}
		items, export.Books = append(items, item), append(export.Books, book)
	}
	for i, figure := range Discovery(items, export, export) {
		expect(t, figure.Name, figure.Value, []float64{16.0 / 22, 8.0 / 10, 8.0 / 12, 5.0 / 15}[i])
	}
}

func TestLibrary(t *testing.T) {
	// Two subjects of four books each, and a model that has found both. It ranks one
	// wrong book first, and names one topic badly.
	subjects := []struct{ heading, name, words string }{
		{"Bees", "Bees and honey", "a b c d e f g h i j"},
		{"Canals", "Waterways", "k l m n o p q r s t"},
	}
	var items []Item
	var export Export
	for s, subject := range subjects {
		export.Topics = append(export.Topics, Topic{ID: subject.heading, Name: subject.name, Words: strings.Fields(subject.words)})
		key := func(s, b int) string { return fmt.Sprint(s%2, b%4) }
		for b := range 4 {
			fellows := []string{key(s, b+1), key(s, b+2), key(s, b+3)}
			headings := []string{subject.heading, subject.heading + " -- History"}
			items = append(items, Item{Key: key(s, b), Creator: key(s, b), Labels: headings, Text: subject.words, Taught: b < 2})
			export.Books = append(export.Books, Book{
				Key: key(s, b), Topics: []Share{{subject.heading, 1}}, Related: append([]string{key(s+1, b)}, fellows...),
				Shelves: []Shelf{{subject.heading, fellows}}, Suggestions: headings[:1],
			})
		}
	}
	gain := func(rank float64) float64 { return 1 / math.Log2(rank+1) }
	want := [][2]float64{
		{(gain(2) + gain(3) + gain(4)) / (gain(1) + gain(2) + gain(3)), 1},
		{1, 1}, {1, 0}, {2, 0}, {1, 0}, {0, 0}, {0.5, 0}, {2.0 / 3, 4.0 / 6},
	}
	for i, figure := range Library(items, export, export) {
		expect(t, figure.Name, figure.Value, want[i][0])
		expect(t, figure.Name+" by TF-IDF", figure.Baseline, want[i][1])
	}
}
