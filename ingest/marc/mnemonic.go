package marc

import (
	"bufio"
	"encoding/hex"
	"fmt"
	"html"
	"io"
	"iter"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/model"
)

var (
	mnemonicStart = regexp.MustCompile(`^\s*=(LDR|000|001)\pZ{1,2}\S`)
	mnemonicLine  = regexp.MustCompile(`^=(\w{3})(?:\pZ{1,2}|$)`)
	// spelt matches a character's name in braces, or a character beyond ASCII.
	spelt = regexp.MustCompile(`\{[\w+]+\}|[^\x00-\x7f]`)
)

// mnemonics gives the MARC-8 bytes of the names that MARCMaker and MarcEdit use.
var mnemonics = map[string]byte{
	"dollar": '$', "lcub": '{', "rcub": '}', "bsol": '\\', "esc": escapeByte, "joiner": 0x8d, "nonjoin": 0x8e,
	"Lstrok": 0xa1, "Ostrok": 0xa2, "Dstrok": 0xa3, "THORN": 0xa4, "AElig": 0xa5, "OElig": 0xa6, "softsign": 0xa7,
	"middot": 0xa8, "flat": 0xa9, "reg": 0xaa, "plusmn": 0xab, "Ohorn": 0xac, "Uhorn": 0xad, "mlrhring": 0xae,
	"mllhring": 0xb0, "lstrok": 0xb1, "ostrok": 0xb2, "dstrok": 0xb3, "thorn": 0xb4, "aelig": 0xb5, "oelig": 0xb6,
	"hardsign": 0xb7, "inodot": 0xb8, "pound": 0xb9, "eth": 0xba, "ohorn": 0xbc, "uhorn": 0xbd,
	"deg": 0xc0, "scriptl": 0xc1, "phono": 0xc2, "copy": 0xc3, "sharp": 0xc4, "iquest": 0xc5, "iexcl": 0xc6,
	"hooka": 0xe0, "grave": 0xe1, "acute": 0xe2, "circ": 0xe3, "tilde": 0xe4, "macr": 0xe5, "breve": 0xe6, "dot": 0xe7,
	"uml": 0xe8, "diaer": 0xe8, "caron": 0xe9, "ring": 0xea, "llig": 0xeb, "rlig": 0xec, "rcommaa": 0xed, "dblac": 0xee,
	"candra": 0xef, "cedil": 0xf0, "ogon": 0xf1, "dotb": 0xf2, "dbldotb": 0xf3, "ringb": 0xf4, "dblunder": 0xf5,
	"under": 0xf6, "commab": 0xf7, "rcedil": 0xf8, "breveb": 0xf9, "ldbltil": 0xfa, "rdbltil": 0xfb, "commaa": 0xfe,
}

// IsMnemonic reports whether a file that opens with head is a .mrk file.
func IsMnemonic(head string) bool { return mnemonicStart.MatchString(head) }

// ReadMnemonic yields the records of a .mrk file.
func ReadMnemonic(r io.Reader) iter.Seq2[model.Item, error] {
	return decode.Records(format, mnemonicRecords(r), mnemonicItem)
}

// mnemonicRecords yields the lines of each record. A leader starts a record, and
// so does a control number after a blank line. A line with no tag is a continuation.
func mnemonicRecords(r io.Reader) iter.Seq2[[]string, error] {
	return func(yield func([]string, error) bool) {
		var lines []string
		size, afterBlank := 0, false
		for raw, err := range scan(decode.UTF8(r), bufio.ScanLines) {
			if size += len(raw); size > MaxRecordSize || len(lines) > maxFields {
				err = final(errTooLarge)
			}
			if err != nil {
				yield(nil, err)
				return
			}
			for line := range strings.SplitSeq(strings.TrimRight(decode.Text(raw), "\r\n\x1a"), "\r") {
				if len(lines) > 0 && mnemonicStart.MatchString(line) && (afterBlank || !strings.HasPrefix(line, "=001")) {
					if !yield(lines, nil) {
						return
					}
					lines, size = nil, 0
				}
				afterBlank = strings.TrimSpace(line) == ""
				if !afterBlank && (len(lines) > 0 || mnemonicLine.MatchString(line)) {
					lines = append(lines, line)
				}
			}
		}
		if len(lines) > 0 {
			yield(lines, nil)
		}
	}
}

func mnemonicItem(lines []string) (model.Item, error) {
	var record Record
	var n notes
	for len(lines) > 0 {
		end := 1
		for end < len(lines) && !mnemonicLine.MatchString(lines[end]) {
			end++
		}
		line := strings.Join(lines[:end], " ")
		lines = lines[end:]
		opening := mnemonicLine.FindStringSubmatch(line)
		if opening == nil {
			continue
		}
		if f := n.mnemonicField(opening[1], line[len(opening[0]):]); f.Tag == "LDR" || f.Tag == "000" {
			record.Leader = f.Value
		} else {
			record.Fields = append(record.Fields, f)
		}
	}
	item, err := record.Item()
	item.Warnings = append(item.Warnings, n.warnings...)
	return item, err
}

func (n *notes) mnemonicField(tag, content string) Field {
	parts := strings.Split(content, "$")
	blanked := strings.ReplaceAll(parts[0], `\`, " ")
	if len(parts) == 1 {
		return Field{Tag: tag, Value: n.mnemonicText(tag, blanked)}
	}
	indicators := fixed(blanked, 2)
	f := Field{Tag: tag, Ind1: indicators[0], Ind2: indicators[1]}
	for _, part := range parts[1:] {
		if _, size := utf8.DecodeRuneInString(part); size > 0 {
			f.Subfields = append(f.Subfields, Subfield{codeOf(part), n.mnemonicText(tag, part[size:])})
		}
	}
	return f
}

// mnemonicText goes by way of MARC-8, whose order of accents the names follow.
func (n *notes) mnemonicText(tag, s string) string {
	return n.marc8Text(tag, []byte(spelt.ReplaceAllStringFunc(s, asMARC8)))
}

// asMARC8 spells one character. A name that is not known stays as it is.
func asMARC8(character string) string {
	if name, named := strings.CutPrefix(strings.TrimSuffix(character, "}"), "{"); named {
		if code, ok := mnemonics[name]; ok {
			return string([]byte{code})
		}
		if code, err := hex.DecodeString(name); err == nil && len(code) == 1 {
			return string(code)
		}
		if digits, ok := strings.CutPrefix(name, "U+"); ok {
			return "&#x" + digits + ";"
		}
		letter := html.UnescapeString("&" + name + ";") // Such as {eacute}.
		if utf8.RuneCountInString(letter) != 1 {
			return character
		}
		character = letter
	}
	r, _ := utf8.DecodeRuneInString(character)
	return fmt.Sprintf("&#x%04X;", r)
}
