package ingest

// format is what a file holds. Of one book's texts, and of its records, the
// format that comes first here is the best.
type format uint8

const (
	unknown format = iota

	djvuXML // Alone among the Archive's derivatives, it keeps the printer's lines and names its leaves.
	hOCR
	searchText
	altoXML
	teiXML
	extractedFeatures
	epubBook
	plainText
	webPage
	pdfBook

	marcXML
	marcBinary
	marcJSON
	marcMnemonic
	gutenbergRDF
	archiveXML
	archiveJSON
	calibreOPF
	oaiReply
	dublinCore
	spreadsheetRows
	jsonLines

	metsXML
	zipArchive
	tarArchive
	image
	companion
)

func (f format) isText() bool   { return djvuXML <= f && f <= pdfBook }
func (f format) isRecord() bool { return marcXML <= f && f <= jsonLines }
