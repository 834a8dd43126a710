package arithmetic

import (
	"slices"
	"testing"

	fr "github.com/consensys/gnark-crypto/ecc/bn254/fr"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr/fft"
	"github.com/consensys/gnark-crypto/utils"
)

func Benchmark_fft(b *testing.B)       { transform(b, false) }
func Benchmark_coset_fft(b *testing.B) { transform(b, true) }

// As gnark's provers call it, the transform leaves its output in bit-reversed order. It is in place,
// so the time includes one copy of the input.
func transform(b *testing.B, isOnCoset bool) {
	measure(b, func(size int) benchmark {
		domain, coefficients := fft.NewDomain(uint64(size)), randomScalars(size)
		values, shift, options := make([]fr.Element, size), fr.One(), []fft.Option{}
		if isOnCoset {
			shift, options = domain.FrMultiplicativeGen, append(options, fft.OnCoset())
		}
		return repeated(func(int) []fr.Element {
			copy(values, coefficients)
			domain.FFT(values, fft.DIF, options...)
			return values
		}, func(values []fr.Element, _ int) bool {
			utils.BitReverse(values)
			for _, index := range []int{0, 1, size / 3, size - 1} {
				var point, value fr.Element
				point.Exp(domain.Generator, integer(fr.NewElement(uint64(index)))).Mul(&point, &shift)
				for _, coefficient := range slices.Backward(coefficients) {
					value.Mul(&value, &point).Add(&value, &coefficient)
				}
				if !value.Equal(&values[index]) {
					return false
				}
			}
			return true
		})
	})
}
