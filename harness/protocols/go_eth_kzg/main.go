// Ethereum's blob commitments (EIP-4844) and cell proofs (EIP-7594) in go-eth-kzg, with the reference
// string of Ethereum's ceremony. It is built on the gnark-crypto that the harness measures.
package main

import (
	"fmt"
	"log"
	"maps"
	"math/big"
	"math/rand"
	"os"
	"slices"

	"github.com/consensys/gnark-crypto/ecc/bls12-381/fr"
	kzg "github.com/crate-crypto/go-eth-kzg"

	"zkgauge/harness/shared/requests"
)

// The library's word for "as many goroutines as there are cores".
const everyCore = 0

var (
	context *kzg.Context
	// The same on every machine.
	source = rand.New(rand.NewSource(1))
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func randomScalar() kzg.Scalar {
	return new(fr.Element).SetBigInt(new(big.Int).Rand(source, fr.Modulus())).Bytes()
}

// sidecar is a random blob, as it is sent.
type sidecar struct {
	blob       *kzg.Blob
	commitment kzg.KZGCommitment
	proof      kzg.KZGProof
}

func newSidecar() sidecar {
	blob := new(kzg.Blob)
	for chunk := range slices.Chunk(blob[:], kzg.SerializedScalarSize) {
		scalar := randomScalar()
		copy(chunk, scalar[:])
	}
	commitment := must(context.BlobToKZGCommitment(blob, everyCore))
	return sidecar{blob, commitment, must(context.ComputeBlobKZGProof(blob, commitment, everyCore))}
}

// cells are those of one blob's extension, each with its proof.
type cells struct {
	values [kzg.CellsPerExtBlob]*kzg.Cell
	proofs [kzg.CellsPerExtBlob]kzg.KZGProof
}

func (s sidecar) cells() cells {
	values, proofs, err := context.ComputeCellsAndKZGProofs(s.blob, everyCore)
	return must(cells{values, proofs}, err)
}

// verify checks the first count cells together.
func (c *cells) verify(commitment kzg.KZGCommitment, count int) error {
	indices := make([]uint64, count)
	for i := range indices {
		indices[i] = uint64(i)
	}
	commitments := slices.Repeat([]kzg.KZGCommitment{commitment}, count)
	return context.VerifyCellKZGProofBatch(commitments, indices, c.values[:count], c.proofs[:count])
}

// making times a step whose result verify must then accept.
func making[T any](step func() T, verify func(T) error) requests.Benchmark {
	return requests.Repeated(func(int) T { return step() }, func(made T, _ int) bool { return verify(made) == nil })
}

// checking times a verifier, which must accept the honest input and refuse the forged one.
func checking[T any](honest, forged T, verify func(T) error) requests.Benchmark {
	isFooled := verify(forged) == nil
	return requests.Repeated(func(int) error { return verify(honest) },
		func(err error, _ int) bool { return err == nil && !isFooled })
}

var benchmarks = map[string]func(size int) requests.Benchmark{
	"blob_commit": func(int) requests.Benchmark {
		s := newSidecar()
		return making(func() kzg.KZGCommitment { return must(context.BlobToKZGCommitment(s.blob, everyCore)) },
			func(commitment kzg.KZGCommitment) error {
				return context.VerifyBlobKZGProof(s.blob, commitment, s.proof)
			})
	},
	"blob_prove": func(int) requests.Benchmark {
		s := newSidecar()
		return making(func() kzg.KZGProof { return must(context.ComputeBlobKZGProof(s.blob, s.commitment, everyCore)) },
			func(proof kzg.KZGProof) error { return context.VerifyBlobKZGProof(s.blob, s.commitment, proof) })
	},
	"blob_verify": func(int) requests.Benchmark {
		s := newSidecar()
		return checking(s.proof, newSidecar().proof,
			func(proof kzg.KZGProof) error { return context.VerifyBlobKZGProof(s.blob, s.commitment, proof) })
	},
	"blob_verify_point": func(int) requests.Benchmark {
		s, point := newSidecar(), randomScalar()
		proof, value, err := context.ComputeKZGProof(s.blob, point, everyCore)
		return checking(must(value, err), randomScalar(),
			func(value kzg.Scalar) error { return context.VerifyKZGProof(s.commitment, point, value, proof) })
	},
	"blob_batch_verify": func(count int) requests.Benchmark {
		blobs, commitments, proofs := make([]*kzg.Blob, count), make([]kzg.KZGCommitment, count), make([]kzg.KZGProof, count)
		for i := range count {
			s := newSidecar()
			blobs[i], commitments[i], proofs[i] = s.blob, s.commitment, s.proof
		}
		return checking(proofs, slices.Concat(proofs[1:], proofs[:1]),
			func(proofs []kzg.KZGProof) error { return context.VerifyBlobKZGProofBatch(blobs, commitments, proofs) })
	},
	"blob_prove_cells": func(int) requests.Benchmark {
		s := newSidecar()
		return making(s.cells, func(made cells) error { return made.verify(s.commitment, kzg.CellsPerExtBlob) })
	},
	"blob_verify_cells": func(count int) requests.Benchmark {
		s := newSidecar()
		honest := s.cells()
		forged := honest
		forged.proofs[0] = honest.proofs[1]
		return checking(&honest, &forged, func(c *cells) error { return c.verify(s.commitment, count) })
	},
}

func main() {
	if slices.Equal(os.Args[1:], []string{"list"}) {
		for _, name := range slices.Sorted(maps.Keys(benchmarks)) {
			fmt.Println("bls12_381", name)
		}
		return
	}
	if len(os.Args) != 3 || os.Args[1] != "bls12_381" || benchmarks[os.Args[2]] == nil {
		log.Fatal("usage: list | CURVE OPERATION")
	}
	context = must(kzg.NewContext4096Secure())
	if err := requests.Serve(benchmarks[os.Args[2]]); err != nil {
		log.Fatal(err)
	}
}
