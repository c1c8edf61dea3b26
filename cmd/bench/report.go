package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"
)

// table writes Markdown a row at a time, so that a long benchmark shows its progress.
type table struct{ out io.Writer }

func newTable(out io.Writer, columns ...string) table {
	fmt.Fprintf(out, "\n| %s |\n|---|%s\n", strings.Join(columns, " | "), strings.Repeat("--:|", len(columns)-1))
	return table{out}
}

func (t table) row(cells ...string) { fmt.Fprintf(t.out, "| %s |\n", strings.Join(cells, " | ")) }

// newUsageTable returns a table for [table.usage].
func newUsageTable(out io.Writer) table {
	return newTable(out, "Work", "Wall s", "CPU s", "Peak MB", "Load average")
}

func (t table) usage(name string, u usage) {
	t.row(name, seconds(u.wall), seconds(u.cpu), megabytes(u.peak), loadAverage())
}

func seconds(d time.Duration) string      { return fmt.Sprintf("%.2f", d.Seconds()) }
func milliseconds(d time.Duration) string { return fmt.Sprintf("%.1f", 1000*d.Seconds()) }
func megabytes(bytes int64) string        { return fmt.Sprint(bytes >> 20) }

// loadAverage tells how busy the machine was in the last minute. It is empty except
// on Linux.
func loadAverage() string {
	averages, _ := os.ReadFile("/proc/loadavg")
	minute, _, _ := strings.Cut(string(averages), " ")
	return minute
}
