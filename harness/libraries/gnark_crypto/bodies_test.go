// Package arithmetic benchmarks gnark-crypto. It is written for BN254. For any other curve the
// harness compiles it with that curve's import paths: generics would put an indirect call, as slow
// as a field addition, around each operation.
package arithmetic

import (
	"flag"
	"math/big"
	"math/rand"
	"strconv"
	"strings"
	"testing"

	fr "github.com/consensys/gnark-crypto/ecc/bn254/fr"

	"zkgauge/harness/shared/requests"
)

type benchmark = requests.Benchmark

func measure(b *testing.B, prepare func(size int) benchmark) {
	if err := requests.Serve(prepare); err != nil {
		b.Fatal(err)
	}
}

func number(text string) int {
	value, err := strconv.Atoi(text)
	must(err)
	return value
}

func repeated[T any](compute func(turn int) T, isRight func(result T, turn int) bool) benchmark {
	return requests.Repeated(compute, isRight)
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

// The same on every machine.
var source = rand.New(rand.NewSource(1))

// randomScalars are never zero.
func randomScalars(count int) []fr.Element {
	scalars, one := make([]fr.Element, count), big.NewInt(1)
	bound := new(big.Int).Sub(fr.Modulus(), one)
	for i := range scalars {
		value := new(big.Int).Rand(source, bound)
		scalars[i].SetBigInt(value.Add(value, one))
	}
	return scalars
}

// smallScalars have the bits that the series' name gives, as in msm_G1_small/bits=16.
func smallScalars(count int) []fr.Element {
	_, bits, _ := strings.Cut(flag.Arg(0), "=")
	scalars := make([]fr.Element, count)
	for i := range scalars {
		scalars[i].SetUint64(source.Uint64() >> (64 - number(bits)))
	}
	return scalars
}

func integer(scalar fr.Element) *big.Int {
	return scalar.BigInt(new(big.Int))
}

func congruent(scalar fr.Element, value *big.Int) bool {
	return integer(scalar).Cmp(value.Mod(value, fr.Modulus())) == 0
}

// dot is the inner product in big integers.
func dot(left, right []fr.Element) *big.Int {
	sum := new(big.Int)
	for i := range left {
		sum.Add(sum, new(big.Int).Mul(integer(left[i]), integer(right[i])))
	}
	return sum.Mod(sum, fr.Modulus())
}
