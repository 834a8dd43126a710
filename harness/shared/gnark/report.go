package gnark

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"time"
)

// report is what a phase prints. What is unknown is left out.
type report struct {
	Samples      []int64 `json:"samples"`
	PeakMemory   int64   `json:"peak_memory_bytes,omitempty"`
	Constraints  int     `json:"constraints,omitempty"`
	PublicInputs int     `json:"public_inputs,omitempty"`
	Commitments  int     `json:"commitments,omitempty"`
	ProofBytes   int64   `json:"proof_bytes,omitempty"`
	KeyBytes     int64   `json:"key_bytes,omitempty"`
}

func (r *report) timed(work func() error) {
	start := time.Now()
	must(work())
	r.Samples = append(r.Samples, time.Since(start).Nanoseconds())
}

func (r *report) print() {
	// Linux alone has it. getrusage would count the parent's memory before the exec.
	status, _ := os.ReadFile("/proc/self/status")
	if match := regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status); match != nil {
		r.PeakMemory = int64(number(string(match[1]))) * 1024
	}
	must(json.NewEncoder(os.Stdout).Encode(r))
}

// folder is where phases leave files for each other.
type folder string

func (f folder) write(name string, write func(io.Writer) (int64, error)) int64 {
	file := value(os.Create(filepath.Join(string(f), name)))
	buffered := bufio.NewWriter(file)
	value(write(buffered))
	must(buffered.Flush())
	defer file.Close()
	return value(file.Stat()).Size()
}

func (f folder) read(name string, read func(io.Reader) (int64, error)) {
	file := value(os.Open(filepath.Join(string(f), name)))
	defer file.Close()
	value(read(bufio.NewReader(file)))
}

func must(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func value[T any](result T, err error) T {
	must(err)
	return result
}

func number(text string) int {
	return value(strconv.Atoi(text))
}
