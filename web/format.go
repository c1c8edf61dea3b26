package web

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"github.com/polyshelf/polyshelf/model"
)

// Integer is any type of count.
type Integer interface{ ~int | ~int32 | ~int64 }

// Number writes a count with its thousands set apart: "12,400".
func Number[N Integer](n N) string {
	digits := strconv.FormatInt(int64(n), 10)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Count writes a number of things whose plural is regular: "1 book", "2 books".
func Count[N Integer](n N, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return Number(n) + " " + thing + "s"
}

// Percent writes a share to the nearest hundredth, but never rounds it to nothing.
func Percent[F ~float32 | ~float64](share F) string {
	if share > 0 && share < 0.005 {
		return "under 1%"
	}
	return strconv.Itoa(int(math.Round(100*float64(share)))) + "%"
}

// Year writes a year, or nothing for the 0 of one that is unknown.
func Year(year int) string {
	if year == 0 {
		return ""
	}
	return strconv.Itoa(year)
}

// Date writes a day in the server's zone: "2 January 2006".
func Date(t time.Time) string { return t.Local().Format("2 January 2006") }

// Moment writes a day and a time in the server's zone.
func Moment(t time.Time) string { return t.Local().Format("2 Jan 2006, 15:04 MST") }

// Duration writes a length of time in its two largest units: "3 min 20 s".
func Duration(d time.Duration) string {
	switch s := int(d.Round(time.Second).Seconds()); {
	case s < 60:
		return fmt.Sprintf("%d s", s)
	case s < 3600:
		return fmt.Sprintf("%d min %d s", s/60, s%60)
	default:
		return fmt.Sprintf("%d h %d min", s/3600, s%3600/60)
	}
}

// Language names a language in English, or returns a tag that it does not know.
func Language(tag string) string {
	if base, err := language.ParseBase(tag); err == nil {
		if name := display.English.Languages().Name(base); name != "" {
			return name
		}
	}
	return tag
}

// Words lists the first of a topic's words, separated by commas.
func Words(words []model.WordWeight, limit int) string {
	return strings.Join(Each(First(words, limit), func(w model.WordWeight) string { return w.Word }), ", ")
}

// HeadingName writes a subject heading with dashes between its parts.
func HeadingName(h model.Heading) string { return strings.Join(h.Parts, " — ") }

// Sentence gives a message that was written for a terminal its capital and its stop.
func Sentence(message string) string {
	first, size := utf8.DecodeRuneInString(message)
	if size == 0 {
		return ""
	}
	message = string(unicode.ToUpper(first)) + message[size:]
	if strings.ContainsAny(message[len(message)-1:], ".?!") {
		return message
	}
	return message + "."
}
