// From a row of csp-benchmarks to a run.
import { InputError } from "../../../web/core/base/errors.ts";
import type { Phase, ProverRun } from "../../../web/core/base/types.ts";
import { curveId } from "../../../web/core/catalog/catalog.ts";
import { findProver, findStatement } from "../../../web/core/catalog/provers.ts";
import type { Fields } from "../../../web/core/logs/parsing/json.ts";
import { known } from "./labels.ts";

const TARGETS = new Map([
  ["sha256", "sha256"],
  ["keccak", "keccak256"],
  ["poseidon", "csp_poseidon"],
  ["poseidon2", "csp_poseidon2"],
  ["ecdsa", "csp_ecdsa"],
]);

const ECDSA_BY_CURVE = new Map([
  ["secp256r1", "ecdsa_p256"],
  ["secp256k1", "ecdsa_secp256k1"],
]);

/** By their circuits: barretenberg/circuits/ecdsa and provekit/circuits/ecdsa/p256_bigcurve. */
const ON_P256 = ["barretenberg", "provekit"];

/** The target `ecdsa` is on either of two curves, which a row names as its feature if at all. */
function statementOf({ target, feat, name }: Fields): string | undefined {
  const curve = feat ?? (ON_P256.includes(String(name)) ? "secp256r1" : undefined);
  return (target === "ecdsa" && ECDSA_BY_CURVE.get(String(curve))) || TARGETS.get(String(target));
}

/** Those that are not their id with a capital. */
const NAMES = new Map([
  ["risc0", "RISC Zero"],
  ["sp1", "SP1"],
  ["openvm", "OpenVM"],
  ["provekit", "ProveKit"],
  ["cairo-m", "Cairo M"],
]);

/** 456 scalars, which only Barretenberg 0.87's flavour without zero knowledge has. */
export const UNMASKED_PROOF = 14_592;

/** The prover that csp-benchmarks calls circom. */
export const RAPIDSNARK = "rapidsnark_groth16";

/** Its other systems may share a name with a prover of ours, and not that prover's configuration. */
function cataloguedAs({ name, is_zk, proof_size }: Fields): string | undefined {
  if (name === "circom") return RAPIDSNARK;
  if (name !== "barretenberg") return undefined;
  return is_zk && proof_size !== UNMASKED_PROOF
    ? "barretenberg_ultrahonk_zk"
    : "barretenberg_ultrahonk";
}

const textOf = (value: unknown) => (typeof value === "string" && value.trim()) || undefined;

function identityOf(
  row: Fields,
  name: string,
): Pick<ProverRun, "prover" | "framework" | "system" | "label"> {
  const prover = findProver(cataloguedAs(row));
  if (prover)
    return {
      prover: prover.id,
      framework: prover.frameworks[0]?.id as string,
      system: prover.system,
    };
  const proper = NAMES.get(name) ?? name.replace(/^./, (first) => first.toUpperCase());
  return {
    prover: `csp_${name}`,
    framework: `csp_${name}`,
    system: textOf(row.proving_system) ?? name,
    label: row.is_zkvm ? `${proper} (zkVM)` : proper,
  };
}

/** The run has no shape, so it answers a question about its statement, and no estimate rests on it. */
export function runOf(row: Fields, origin: string): ProverRun {
  const [name, statement] = [textOf(row.name), statementOf(row)];
  const [size, time] = [known(row.input_size), known(row.proof_duration)];
  if (!statement) throw new InputError("unknown_name", `"${row.target}" is no known target`);
  if (!name || !size || !time)
    throw new InputError("malformed", "it lacks a system, an input size or a proving time");
  const identity = identityOf(row, name);
  // circom-prover's src/prover/rapidsnark.rs, in zkmopro/mopro, parses the proving key to verify.
  const verifying = identity.prover === RAPIDSNARK ? undefined : known(row.verify_duration);
  const phases: Phase[] = [
    { name: "prove", time, peak_memory_bytes: known(row.peak_memory) },
    ...(verifying ? [{ name: "verify", time: verifying } as const] : []),
  ];
  const variant = [textOf(row.feat), textOf(row.acceleration)].filter(Boolean).join(", ");
  return {
    ...identity,
    curve: curveId(textOf(row.field_curve) ?? "unknown"),
    statement,
    circuit: `csp/${row.target}`,
    // ECDSA's input is the digest that one signature is for.
    size: row.target === "ecdsa" ? 1 : size,
    size_unit: findStatement(statement)?.unit as string,
    constraints: known(row.num_constraints),
    cycles: known(row.cycles),
    parameters: variant ? { variant } : undefined,
    proof_bytes: known(row.proof_size),
    origin,
    phases,
  };
}
