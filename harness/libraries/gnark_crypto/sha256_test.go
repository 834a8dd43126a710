package arithmetic

import (
	"bytes"
	"crypto/sha256"
	"testing"
)

// Go's own, which gnark-crypto hashes with. The check feeds it a byte at a time.
func Benchmark_sha256_bytes(b *testing.B) {
	measure(b, func(size int) benchmark {
		message, bytewise := make([]byte, size), sha256.New()
		source.Read(message)
		for i := range message {
			bytewise.Write(message[i : i+1])
		}
		return repeated(func(int) [32]byte { return sha256.Sum256(message) },
			func(digest [32]byte, _ int) bool { return bytes.Equal(digest[:], bytewise.Sum(nil)) })
	})
}
