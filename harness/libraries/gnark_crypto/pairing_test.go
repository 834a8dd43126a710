package arithmetic

import (
	"math/big"
	"testing"

	curve "github.com/consensys/gnark-crypto/ecc/bn254"
)

var g2 = group[curve.G2Jac, curve.G2Affine, *curve.G2Jac]{
	generator: *new(curve.G2Jac).ScalarMultiplicationBase(big.NewInt(1)),
	toAffine: func(points []curve.G2Jac) []curve.G2Affine {
		bases := make([]curve.G2Affine, len(points))
		for i := range points {
			bases[i].FromJacobian(&points[i])
		}
		return bases
	},
}

type g2Bytes = [curve.SizeOfG2AffineCompressed]byte

var g2Encoding = encoding[curve.G2Jac, curve.G2Affine, *curve.G2Jac, g2Bytes]{
	group: g2,
	write: func(point *curve.G2Jac) g2Bytes { return new(curve.G2Affine).FromJacobian(point).Bytes() },
	read: func(bytes *g2Bytes) (point curve.G2Affine) {
		must(point.Unmarshal(bytes[:]))
		return point
	},
}

func Benchmark_add_G2(b *testing.B)            { g2.add(b) }
func Benchmark_mixed_add_G2(b *testing.B)      { g2.addMixed(b) }
func Benchmark_sub_G2(b *testing.B)            { g2.subtract(b) }
func Benchmark_double_G2(b *testing.B)         { g2.double(b) }
func Benchmark_compress_G2(b *testing.B)       { g2Encoding.compress(b) }
func Benchmark_decompress_G2(b *testing.B)     { g2Encoding.decompress(b) }
func Benchmark_mul_G2(b *testing.B)            { g2.multiply(b) }
func Benchmark_msm_G2(b *testing.B)            { g2.msm(b, randomScalars) }
func Benchmark_subgroup_check_G2(b *testing.B) { g2.subgroupCheck(b) }
func Benchmark_hash_to_G2(b *testing.B)        { g2.hash(b, curve.HashToG2) }

func Benchmark_pairing(b *testing.B) { Benchmark_msm_Gt(b) }

func pair(left []curve.G1Affine, right []curve.G2Affine) curve.GT {
	product, err := curve.Pair(left, right)
	must(err)
	return product
}

// Checked by bilinearity.
func Benchmark_msm_Gt(b *testing.B) {
	measure(b, func(size int) benchmark {
		p, x := g1.random(size)
		q, y := g2.random(size)
		exponent := new(big.Int)
		for i := range size {
			exponent.Add(exponent, new(big.Int).Mul(x[i], y[i]))
		}
		left, right := g1.toAffine(p), g2.toAffine(q)
		expected := pair(g1.toAffine([]curve.G1Jac{g1.generator}), g2.toAffine([]curve.G2Jac{g2.generator}))
		expected.Exp(expected, exponent)
		return repeated(func(int) curve.GT { return pair(left, right) },
			func(product curve.GT, _ int) bool { return product.Equal(&expected) && !product.IsOne() })
	})
}
