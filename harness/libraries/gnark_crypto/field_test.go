package arithmetic

import (
	"math/big"
	"testing"

	fr "github.com/consensys/gnark-crypto/ecc/bn254/fr"
)

// As in the Rust benchmarks: too many for a branch predictor, few enough for the L2 cache.
const fieldOperands = 4096

func fieldOperation(b *testing.B, pass func(z, x, y []fr.Element), expected func(x, y *big.Int) *big.Int) {
	x, y, z := randomScalars(fieldOperands), randomScalars(fieldOperands), make([]fr.Element, fieldOperands)
	measure(b, func(int) benchmark {
		return benchmark{
			Run: func(iterations int) {
				for left := iterations; left > 0; left -= fieldOperands {
					pass(z[:min(left, fieldOperands)], x, y)
				}
			},
			IsRight: func() bool { return congruent(z[0], expected(integer(x[0]), integer(y[0]))) },
		}
	})
}

func Benchmark_add_ff(b *testing.B) {
	fieldOperation(b, func(z, x, y []fr.Element) {
		for i := range z {
			z[i].Add(&x[i], &y[i])
		}
	}, func(x, y *big.Int) *big.Int { return x.Add(x, y) })
}

func Benchmark_sub_ff(b *testing.B) {
	fieldOperation(b, func(z, x, y []fr.Element) {
		for i := range z {
			z[i].Sub(&x[i], &y[i])
		}
	}, func(x, y *big.Int) *big.Int { return x.Sub(x, y) })
}

func Benchmark_neg_ff(b *testing.B) {
	fieldOperation(b, func(z, x, y []fr.Element) {
		for i := range z {
			z[i].Neg(&x[i])
		}
	}, func(x, y *big.Int) *big.Int { return x.Neg(x) })
}

func Benchmark_double_ff(b *testing.B) {
	fieldOperation(b, func(z, x, y []fr.Element) {
		for i := range z {
			z[i].Double(&x[i])
		}
	}, func(x, y *big.Int) *big.Int { return x.Add(x, x) })
}

func Benchmark_mul_ff(b *testing.B) {
	fieldOperation(b, func(z, x, y []fr.Element) {
		for i := range z {
			z[i].Mul(&x[i], &y[i])
		}
	}, func(x, y *big.Int) *big.Int { return x.Mul(x, y) })
}

func Benchmark_square_ff(b *testing.B) {
	fieldOperation(b, func(z, x, y []fr.Element) {
		for i := range z {
			z[i].Square(&x[i])
		}
	}, func(x, y *big.Int) *big.Int { return x.Mul(x, x) })
}

func Benchmark_invert(b *testing.B) {
	fieldOperation(b, func(z, x, y []fr.Element) {
		for i := range z {
			z[i].Inverse(&x[i])
		}
	}, func(x, y *big.Int) *big.Int { return x.ModInverse(x, fr.Modulus()) })
}

func Benchmark_sqrt_ff(b *testing.B) {
	squares, root := randomScalars(fieldOperands), new(fr.Element)
	for i := range squares {
		squares[i].Square(&squares[i])
	}
	measure(b, func(int) benchmark {
		return repeated(func(turn int) *fr.Element { return root.Sqrt(&squares[turn%fieldOperands]) },
			func(root *fr.Element, turn int) bool {
				return root != nil && congruent(squares[turn%fieldOperands], new(big.Int).Mul(integer(*root), integer(*root)))
			})
	})
}

func Benchmark_batch_invert(b *testing.B) {
	measure(b, func(size int) benchmark {
		values := randomScalars(size)
		return repeated(func(int) []fr.Element { return fr.BatchInvert(values) },
			func(inverses []fr.Element, _ int) bool {
				return dot(values, inverses).Cmp(big.NewInt(int64(size))) == 0
			})
	})
}

func Benchmark_ip_ff(b *testing.B) {
	measure(b, func(size int) benchmark {
		left, right := fr.Vector(randomScalars(size)), randomScalars(size)
		return repeated(func(int) fr.Element { return left.InnerProduct(right) },
			func(sum fr.Element, _ int) bool { return congruent(sum, dot(left, right)) })
	})
}
