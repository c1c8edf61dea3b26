// Asm generates the sampler's kernels for amd64. Each follows drawPortable in
// the parent package, step by step.
package main

import (
	"flag"
	"os"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/pass"
)

func main() {
	set := flag.NewFlagSet("asm", flag.ExitOnError)
	flags := build.NewFlags(set)
	_ = set.Parse(os.Args[1:]) // exits on an error

	ctx := build.NewContext()
	generate(ctx, "drawAVX2", avx2{ctx})
	generate(ctx, "drawAVX512", avx512{ctx})

	config := flags.Config()
	config.Passes = append([]pass.Interface{pass.Func(includeOffsets)}, config.Passes...)
	os.Exit(build.Main(config, ctx))
}

// includeOffsets lets the assembly name the fields of batch, whose offsets the
// compiler then supplies.
func includeOffsets(f *ir.File) error {
	f.Includes = append(f.Includes, "go_asm.h")
	return nil
}
