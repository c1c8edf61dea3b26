// Package admin holds the administrators' pages.
package admin
