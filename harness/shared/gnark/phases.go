// Package gnark runs one phase of any of gnark's provers. harness/README.md has the protocol.
package gnark

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/big"
	"math/rand"
	"os"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/consensys/gnark/backend/witness"
	"github.com/consensys/gnark/constraint"
	"github.com/consensys/gnark/constraint/solver"
	"github.com/consensys/gnark/frontend"
	"github.com/consensys/gnark/frontend/cs"
	"github.com/consensys/gnark/logger"
)

const verifyingSamples = 10

// Key is a proving or a verifying key.
type Key interface {
	WriteRawTo(io.Writer) (int64, error)
	UnsafeReadFrom(io.Reader) (int64, error)
}

// Setup makes a circuit's keys.
type Setup func() (pk, vk Key, err error)

// System is a prover on one curve. Its keys and constraints start empty, for a phase to read into.
type System struct {
	Builder     frontend.NewBuilder
	Constraints constraint.ConstraintSystem
	Pk, Vk      Key
	// Prepare does what is not part of the timed set-up, and returns the rest.
	Prepare func() (Setup, error)
	Prove   func(witness.Witness) (io.WriterTo, error)
	Verify  func(proof io.Reader, public witness.Witness) error
}

// A prover derives a lookup's challenge from a commitment. The solver alone can take any.
var anyChallenge = solver.OverrideHint(solver.GetHintID(cs.Bsb22CommitmentComputePlaceholder),
	func(modulus *big.Int, _, out []*big.Int) error {
		out[0].Rand(rand.New(rand.NewSource(1)), modulus)
		return nil
	})

// Main runs the phase that the arguments name, and prints its report.
func Main(newSystem func(ecc.ID) System) {
	if len(os.Args) != 7 {
		must(errors.New("usage: PHASE CURVE CIRCUIT SIZE SAMPLES FOLDER"))
	}
	logger.Disable()
	solver.RegisterHint(mimcRound)
	phase, curve := os.Args[1], value(ecc.IDFromString(os.Args[2]))
	samples, files := number(os.Args[5]), folder(os.Args[6])
	system, field := newSystem(curve), curve.ScalarField()
	circuit := value(statement(os.Args[3], number(os.Args[4]), field))
	witness := value(frontend.NewWitness(circuit, field))
	var r report

	if phase != "compile" && phase != "verify" {
		files.read("constraints", system.Constraints.ReadFrom)
	}
	switch phase {
	case "compile":
		r.timed(func() (err error) {
			system.Constraints, err = frontend.Compile(field, system.Builder, circuit)
			return err
		})
		files.write("constraints", system.Constraints.WriteTo)
		r.Constraints, r.PublicInputs = system.Constraints.GetNbConstraints(), system.Constraints.GetNbPublicVariables()
		r.Commitments = len(system.Constraints.GetCommitments().CommitmentIndexes())
	case "setup":
		setup := value(system.Prepare())
		r.timed(func() (err error) {
			system.Pk, system.Vk, err = setup()
			return err
		})
		r.KeyBytes = files.write("pk", system.Pk.WriteRawTo)
		files.write("vk", system.Vk.WriteRawTo)
	case "key_loading":
		for range samples {
			key := newSystem(curve).Pk
			r.timed(func() error {
				files.read("pk", key.UnsafeReadFrom)
				return nil
			})
		}
	case "witness":
		for range samples {
			r.timed(func() error { return system.Constraints.IsSolved(witness, anyChallenge) })
		}
	case "prove":
		files.read("pk", system.Pk.UnsafeReadFrom)
		for i, requests := 0, bufio.NewScanner(os.Stdin); requests.Scan(); i++ {
			var proof io.WriterTo
			r.timed(func() (err error) {
				proof, err = system.Prove(witness)
				return err
			})
			r.ProofBytes = files.write(fmt.Sprint("proof-", i), proof.WriteTo)
			fmt.Println("took", r.Samples[i])
		}
	case "verify":
		files.read("vk", system.Vk.UnsafeReadFrom)
		public := value(witness.Public())
		for turn := range max(samples, verifyingSamples) {
			var proof bytes.Buffer
			files.read(fmt.Sprint("proof-", turn%samples), proof.ReadFrom)
			r.timed(func() error { return system.Verify(&proof, public) })
		}
	default:
		must(fmt.Errorf("there is no phase %s", phase))
	}
	r.print()
}
