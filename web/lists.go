package web

// First returns at most the first n of a list.
func First[T any](list []T, n int) []T { return list[:min(n, len(list))] }

// Each returns what a function makes of each item.
func Each[T, U any](list []T, f func(T) U) []U {
	made := make([]U, len(list))
	for i, item := range list {
		made[i] = f(item)
	}
	return made
}

// Where returns a new list of the items that pass a test.
func Where[T any](list []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range list {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Paging is one page's place in a long list.
type Paging struct {
	// Page counts from 1. Size is the length of a page, and Total of the list.
	Page, Size, Total int
}

// Pages returns the number of pages, which is at least one.
func (p Paging) Pages() int { return max(1, (p.Total+p.Size-1)/p.Size) }

// Paginate returns one page of a list: the nearest, if there is no such page.
func Paginate[T any](list []T, page, size int) ([]T, Paging) {
	p := Paging{Size: size, Total: len(list)}
	p.Page = min(max(page, 1), p.Pages())
	return First(list[(p.Page-1)*size:], size), p
}
