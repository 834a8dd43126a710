package arithmetic

import (
	"math/big"
	"testing"

	"github.com/consensys/gnark-crypto/ecc"
	fr "github.com/consensys/gnark-crypto/ecc/bn254/fr"
)

const groupOperands = 64

type jacobian[J, A any] interface {
	*J
	AddAssign(*J) *J
	AddMixed(*A) *J
	SubAssign(*J) *J
	DoubleAssign() *J
	Equal(*J) bool
	IsInSubGroup() bool
	FromAffine(*A) *J
	ScalarMultiplication(*J, *big.Int) *J
	MultiExp([]A, []fr.Element, ecc.MultiExpConfig) (*J, error)
}

// group is G1 or G2. Results are checked through their discrete logarithms.
type group[J, A any, P jacobian[J, A]] struct {
	generator J
	toAffine  func([]J) []A
}

// multiple is by double-and-add, which none of the timed code uses.
func (g group[J, A, P]) multiple(factor *big.Int) J {
	point := g.generator
	factor = new(big.Int).Mod(factor, fr.Modulus())
	if factor.Sign() == 0 {
		return *P(&point).FromAffine(new(A))
	}
	for bit := factor.BitLen() - 2; bit >= 0; bit-- {
		P(&point).DoubleAssign()
		if factor.Bit(bit) == 1 {
			P(&point).AddAssign(&g.generator)
		}
	}
	return point
}

func (g group[J, A, P]) is(point J, logarithm *big.Int) bool {
	expected := g.multiple(logarithm)
	return P(&point).Equal(&expected)
}

func (g group[J, A, P]) random(count int) (points []J, logarithms []*big.Int) {
	for _, scalar := range randomScalars(count) {
		points, logarithms = append(points, g.multiple(integer(scalar))), append(logarithms, integer(scalar))
	}
	return points, logarithms
}

// single times an operation on a point and the next one, or that one's logarithm.
func (g group[J, A, P]) single(b *testing.B, apply func(p P, q *J, k *big.Int), logarithm func(z, x, y *big.Int) *big.Int) {
	points, logarithms := g.random(groupOperands + 1)
	// Outside the timed function, or it would be allocated at each call.
	result := new(J)
	measure(b, func(int) benchmark {
		return repeated(func(turn int) *J {
			i := turn % groupOperands
			*result = points[i]
			apply(result, &points[i+1], logarithms[i+1])
			return result
		}, func(result *J, turn int) bool {
			i := turn % groupOperands
			return g.is(*result, logarithm(new(big.Int), logarithms[i], logarithms[i+1]))
		})
	})
}

func (g group[J, A, P]) add(b *testing.B) {
	g.single(b, func(p P, q *J, _ *big.Int) { p.AddAssign(q) }, (*big.Int).Add)
}

func (g group[J, A, P]) subtract(b *testing.B) {
	g.single(b, func(p P, q *J, _ *big.Int) { p.SubAssign(q) }, (*big.Int).Sub)
}

func (g group[J, A, P]) double(b *testing.B) {
	g.single(b, func(p P, _ *J, _ *big.Int) { p.DoubleAssign() }, func(z, x, _ *big.Int) *big.Int { return z.Add(x, x) })
}

// withAffine times an operation on a point and the next one in affine form, given both logarithms.
func (g group[J, A, P]) withAffine(b *testing.B, apply func(p P, q *A, x, y *big.Int), logarithm func(z, x, y *big.Int) *big.Int) {
	points, logarithms := g.random(groupOperands + 1)
	bases, result := g.toAffine(points), new(J)
	measure(b, func(int) benchmark {
		return repeated(func(turn int) *J {
			i := turn % groupOperands
			*result = points[i]
			apply(result, &bases[i+1], logarithms[i], logarithms[i+1])
			return result
		}, func(result *J, turn int) bool {
			i := turn % groupOperands
			return g.is(*result, logarithm(new(big.Int), logarithms[i], logarithms[i+1]))
		})
	})
}

func (g group[J, A, P]) addMixed(b *testing.B) {
	g.withAffine(b, func(p P, q *A, _, _ *big.Int) { p.AddMixed(q) }, (*big.Int).Add)
}

func (g group[J, A, P]) multiply(b *testing.B) {
	g.single(b, func(p P, _ *J, k *big.Int) { p.ScalarMultiplication(p, k) }, (*big.Int).Mul)
}

func (g group[J, A, P]) subgroupCheck(b *testing.B) {
	points, _ := g.random(groupOperands)
	measure(b, func(int) benchmark {
		return repeated(func(turn int) bool { return P(&points[turn%groupOperands]).IsInSubGroup() },
			func(isMember bool, _ int) bool { return isMember })
	})
}

func (g group[J, A, P]) hash(b *testing.B, hash func(message, domain []byte) (A, error)) {
	message := make([]byte, 32)
	measure(b, func(int) benchmark {
		return repeated(func(int) A {
			source.Read(message)
			point, err := hash(message, []byte("zkgauge"))
			must(err)
			return point
		}, func(result A, _ int) bool {
			var point, identity J
			P(&identity).FromAffine(new(A))
			P(&point).FromAffine(&result)
			return P(&point).IsInSubGroup() && !P(&point).Equal(&identity)
		})
	})
}

// Each base is the one before plus one of a few random points, which bucket methods cannot tell
// from independent ones.
func (g group[J, A, P]) msm(b *testing.B, scalarsOf func(count int) []fr.Element) {
	steps, stepLogarithms := g.random(16)
	measure(b, func(size int) benchmark {
		points, logarithms := make([]J, size), make([]fr.Element, size)
		for i := range points {
			step := source.Intn(len(steps))
			points[i] = steps[step]
			logarithms[i].SetBigInt(stepLogarithms[step])
			if i > 0 {
				P(&points[i]).AddAssign(&points[i-1])
				logarithms[i].Add(&logarithms[i], &logarithms[i-1])
			}
		}
		bases, scalars := g.toAffine(points), scalarsOf(size)
		return repeated(func(int) (sum J) {
			_, err := P(&sum).MultiExp(bases, scalars, ecc.MultiExpConfig{})
			must(err)
			return sum
		}, func(sum J, _ int) bool { return g.is(sum, dot(logarithms, scalars)) })
	})
}
