// Package requests answers the driver for the benchmarks in Go. harness/README.md has the protocol.
package requests

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"strings"
	"time"
)

// A Benchmark has a timed part, and the check of what that last computed.
type Benchmark struct {
	Run     func(iterations int)
	IsRight func() bool
}

// Repeated calls compute with a turn that rises from 0, and checks the last result.
func Repeated[T any](compute func(turn int) T, isRight func(result T, turn int) bool) Benchmark {
	var result T
	var last int
	return Benchmark{
		Run: func(iterations int) {
			for turn := range iterations {
				result, last = compute(turn), turn
			}
		},
		IsRight: func() bool { return isRight(result, last) },
	}
}

// Serve answers requests until they end, or until a result is wrong.
func Serve(prepare func(size int) Benchmark) error {
	prepared := map[int]Benchmark{}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		first, request, _ := strings.Cut(lines.Text(), " ")
		size, err := strconv.Atoi(first)
		if err != nil {
			return err
		}
		if request == "bytes" {
			// No benchmark in Go reports the size of a proof.
			fmt.Println("took 0")
			continue
		}
		if _, has := prepared[size]; !has {
			prepared[size] = prepare(size)
		}
		calls, err := strconv.Atoi(request)
		start := time.Now()
		switch {
		case err == nil:
			prepared[size].Run(calls)
		case request != "check":
			return err
		case !prepared[size].IsRight():
			return errors.New("the result is wrong")
		}
		took := time.Since(start)
		// Otherwise the collector would run beside the reference loop, or another size.
		runtime.GC()
		fmt.Println("took", took.Nanoseconds())
	}
	return nil
}
