package vocabulary

var forenames = NewSet(`
	abraham albert alexander alice andrew ann anne arthur benjamin bill billy bob charles daniel david dick edward elizabeth fanny francis frank
	fred frederick george harry helen henry jack james jane jean jim joe john joseph louis margaret maria marie mary peter richard robert sam
	samuel sarah susan thomas tom walter william`)

// IsForename reports whether a folded word is a common given name, which alone tells
// nobody who is meant.
func IsForename(word string) bool { return forenames[word] }
