// Package browser tests the site in Chromium, as people use it. Its tests need the
// build tag "browser", Chromium or Chrome on the PATH, and the path of axe-core's
// axe.min.js in POLYSHELF_TEST_AXE.
package browser
