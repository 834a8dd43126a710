package arithmetic

import (
	"math/big"
	"testing"

	curve "github.com/consensys/gnark-crypto/ecc/bn254"
)

var g1 = group[curve.G1Jac, curve.G1Affine, *curve.G1Jac]{
	generator: *new(curve.G1Jac).ScalarMultiplicationBase(big.NewInt(1)),
	toAffine:  curve.BatchJacobianToAffineG1,
}

func Benchmark_add_G1(b *testing.B)            { g1.add(b) }
func Benchmark_mixed_add_G1(b *testing.B)      { g1.addMixed(b) }
func Benchmark_sub_G1(b *testing.B)            { g1.subtract(b) }
func Benchmark_double_G1(b *testing.B)         { g1.double(b) }
func Benchmark_mul_G1(b *testing.B)            { g1.multiply(b) }
func Benchmark_msm_G1(b *testing.B)            { g1.msm(b, randomScalars) }
func Benchmark_msm_G1_small(b *testing.B)      { g1.msm(b, smallScalars) }
func Benchmark_subgroup_check_G1(b *testing.B) { g1.subgroupCheck(b) }
func Benchmark_hash_to_G1(b *testing.B)        { g1.hash(b, curve.HashToG1) }

func Benchmark_mul_base_G1(b *testing.B) {
	g1.single(b, func(p, _ *curve.G1Jac, k *big.Int) { p.ScalarMultiplicationBase(k) },
		func(_, _, y *big.Int) *big.Int { return y })
}

func Benchmark_mul_double_base_G1(b *testing.B) {
	g1.withAffine(b, func(p *curve.G1Jac, q *curve.G1Affine, x, y *big.Int) { p.JointScalarMultiplicationBase(q, y, x) },
		func(z, x, y *big.Int) *big.Int { return z.Add(z.Mul(x, y), y) })
}

func Benchmark_fixed_msm_G1(b *testing.B) {
	base := new(curve.G1Affine).FromJacobian(&g1.generator)
	measure(b, func(size int) benchmark {
		scalars := randomScalars(size)
		return repeated(func(int) []curve.G1Affine { return curve.BatchScalarMultiplicationG1(base, scalars) },
			func(points []curve.G1Affine, _ int) bool {
				for i := 0; i < size; i += 1 + size/16 {
					if !g1.is(*new(curve.G1Jac).FromAffine(&points[i]), integer(scalars[i])) {
						return false
					}
				}
				return true
			})
	})
}
