package arithmetic

import (
	"testing"

	"github.com/consensys/gnark-crypto/ecc"
	curve "github.com/consensys/gnark-crypto/ecc/bn254"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr/fft"
	"github.com/consensys/gnark-crypto/ecc/bn254/kzg"
	"github.com/consensys/gnark-crypto/utils"
)

// gnark-crypto's only FFT of points is the inverse one, which takes a reference string to the Lagrange basis.
// A random combination of its outputs must be the multiple that the transform of their logarithms gives.
func Benchmark_fft_G1(b *testing.B) {
	generator := new(curve.G1Affine).FromJacobian(&g1.generator)
	measure(b, func(size int) benchmark {
		logarithms, weights := randomScalars(size), randomScalars(size)
		points := curve.BatchScalarMultiplicationG1(generator, logarithms)
		fft.NewDomain(uint64(size)).FFTInverse(logarithms, fft.DIF)
		utils.BitReverse(logarithms)
		return repeated(func(int) []curve.G1Affine {
			outputs, err := kzg.ToLagrangeG1(points)
			must(err)
			return outputs
		}, func(outputs []curve.G1Affine, _ int) bool {
			combined, err := new(curve.G1Jac).MultiExp(outputs, weights, ecc.MultiExpConfig{})
			return err == nil && g1.is(*combined, dot(logarithms, weights))
		})
	})
}
