package arithmetic

import (
	"math/big"
	"testing"

	curve "github.com/consensys/gnark-crypto/ecc/bn254"
)

const targetOperands = 8

// targetPower is e(G, H) to a power, by the plain square-and-multiply that none of the timed code uses.
func targetPower(exponent *big.Int) curve.GT {
	power := pair(g1.toAffine([]curve.G1Jac{g1.generator}), g2.toAffine([]curve.G2Jac{g2.generator}))
	return *power.Exp(power, exponent)
}

// inTarget times what prepare returns, for several pairs of exponents in turn. After finish, its
// result must be e(G, H) to the power that logarithm gives.
func inTarget(b *testing.B, prepare func(x, y *big.Int) func() curve.GT, finish func(curve.GT) curve.GT, logarithm func(z, x, y *big.Int) *big.Int) {
	var steps []func() curve.GT
	var expected []curve.GT
	for range targetOperands {
		scalars := randomScalars(2)
		x, y := integer(scalars[0]), integer(scalars[1])
		steps, expected = append(steps, prepare(x, y)), append(expected, targetPower(logarithm(new(big.Int), x, y)))
	}
	measure(b, func(int) benchmark {
		return repeated(func(turn int) curve.GT { return steps[turn%targetOperands]() },
			func(result curve.GT, turn int) bool {
				result = finish(result)
				return result.Equal(&expected[turn%targetOperands]) && !result.IsOne()
			})
	})
}

func asItIs(value curve.GT) curve.GT { return value }

func finalExponentiation(value curve.GT) curve.GT { return curve.FinalExponentiation(&value) }

func millerLoop(x, y *big.Int) func() curve.GT {
	p, q := g1.toAffine([]curve.G1Jac{g1.multiple(x)}), g2.toAffine([]curve.G2Jac{g2.multiple(y)})
	return func() curve.GT {
		value, err := curve.MillerLoop(p, q)
		must(err)
		return value
	}
}

func Benchmark_miller_loop(b *testing.B) {
	inTarget(b, millerLoop, finalExponentiation, (*big.Int).Mul)
}

func Benchmark_final_exp(b *testing.B) {
	inTarget(b, func(x, y *big.Int) func() curve.GT {
		value := millerLoop(x, y)()
		return func() curve.GT { return finalExponentiation(value) }
	}, asItIs, (*big.Int).Mul)
}

func Benchmark_add_Gt(b *testing.B) {
	inTarget(b, func(x, y *big.Int) func() curve.GT {
		left, right, product := targetPower(x), targetPower(y), new(curve.GT)
		return func() curve.GT { return *product.Mul(&left, &right) }
	}, asItIs, (*big.Int).Add)
}

func Benchmark_mul_Gt(b *testing.B) {
	inTarget(b, func(x, y *big.Int) func() curve.GT {
		base, power := targetPower(x), new(curve.GT)
		return func() curve.GT { return *power.ExpGLV(base, y) }
	}, asItIs, (*big.Int).Mul)
}
