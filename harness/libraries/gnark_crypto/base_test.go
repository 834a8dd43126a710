package arithmetic

import (
	"math/big"
	"testing"

	"github.com/consensys/gnark-crypto/ecc/bn254/fp"
)

// baseOperation is fieldOperation in the field of the curve's coordinates.
func baseOperation(b *testing.B, pass func(z, x, y []fp.Element), expected func(x, y *big.Int) *big.Int) {
	x, y, z := make([]fp.Element, fieldOperands), make([]fp.Element, fieldOperands), make([]fp.Element, fieldOperands)
	for i := range x {
		x[i].SetBigInt(new(big.Int).Rand(source, fp.Modulus()))
		y[i].SetBigInt(new(big.Int).Rand(source, fp.Modulus()))
	}
	measure(b, func(int) benchmark {
		return benchmark{
			Run: func(iterations int) {
				for left := iterations; left > 0; left -= fieldOperands {
					pass(z[:min(left, fieldOperands)], x, y)
				}
			},
			IsRight: func() bool {
				value := expected(x[0].BigInt(new(big.Int)), y[0].BigInt(new(big.Int)))
				return z[0].BigInt(new(big.Int)).Cmp(value.Mod(value, fp.Modulus())) == 0
			},
		}
	})
}

func Benchmark_add_fq(b *testing.B) {
	baseOperation(b, func(z, x, y []fp.Element) {
		for i := range z {
			z[i].Add(&x[i], &y[i])
		}
	}, func(x, y *big.Int) *big.Int { return x.Add(x, y) })
}

func Benchmark_mul_fq(b *testing.B) {
	baseOperation(b, func(z, x, y []fp.Element) {
		for i := range z {
			z[i].Mul(&x[i], &y[i])
		}
	}, func(x, y *big.Int) *big.Int { return x.Mul(x, y) })
}

func Benchmark_invert_fq(b *testing.B) {
	baseOperation(b, func(z, x, y []fp.Element) {
		for i := range z {
			z[i].Inverse(&x[i])
		}
	}, func(x, y *big.Int) *big.Int { return x.ModInverse(x, fp.Modulus()) })
}
