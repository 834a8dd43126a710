package arithmetic

import (
	"testing"

	curve "github.com/consensys/gnark-crypto/ecc/bn254"
)

// An encoding compresses a Jacobian point. It decompresses to an affine one, and checks the subgroup.
type encoding[J, A any, P jacobian[J, A], Bytes any] struct {
	group[J, A, P]
	write func(*J) Bytes
	read  func(*Bytes) A
}

func (e encoding[J, A, P, Bytes]) equal(affine A, point *J) bool {
	return P(P(new(J)).FromAffine(&affine)).Equal(point)
}

func (e encoding[J, A, P, Bytes]) compress(b *testing.B) {
	points, _ := e.random(groupOperands)
	measure(b, func(int) benchmark {
		return repeated(func(turn int) Bytes { return e.write(&points[turn%groupOperands]) },
			func(bytes Bytes, turn int) bool { return e.equal(e.read(&bytes), &points[turn%groupOperands]) })
	})
}

func (e encoding[J, A, P, Bytes]) decompress(b *testing.B) {
	points, _ := e.random(groupOperands)
	written := make([]Bytes, groupOperands)
	for i := range points {
		written[i] = e.write(&points[i])
	}
	measure(b, func(int) benchmark {
		return repeated(func(turn int) A { return e.read(&written[turn%groupOperands]) },
			func(point A, turn int) bool { return e.equal(point, &points[turn%groupOperands]) })
	})
}

type g1Bytes = [curve.SizeOfG1AffineCompressed]byte

var g1Encoding = encoding[curve.G1Jac, curve.G1Affine, *curve.G1Jac, g1Bytes]{
	group: g1,
	write: func(point *curve.G1Jac) g1Bytes { return new(curve.G1Affine).FromJacobian(point).Bytes() },
	read: func(bytes *g1Bytes) (point curve.G1Affine) {
		must(point.Unmarshal(bytes[:]))
		return point
	},
}

func Benchmark_compress_G1(b *testing.B)   { g1Encoding.compress(b) }
func Benchmark_decompress_G1(b *testing.B) { g1Encoding.decompress(b) }
