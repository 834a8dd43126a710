// Brings records of formats 1 and 2 to the current format. No figure changes. A run of format 1 gains
// what the programs that wrote it are known to have done, so the tables here do not follow the catalogue.
import { InputError } from "../base/errors.ts";
import type { BenchRecord, Included, ProverRun } from "../base/types.ts";
import { countedShape, familyOf, ownShape } from "../circuits/benchmarks.ts";

export const FORMAT = 3;

/** Before format 3, a run could name one of Aleph Zero's four steps by its hash, arity and size. */
const RENAMED_CIRCUITS = new Map([
  ["merkle/poseidon-arity2-alpha5-leaves36", "merkle/baseline"],
  ["merkle/poseidon-arity6-alpha5-leaves36", "merkle/poseidon"],
  ["merkle/poseidon2-arity7-alpha5-leaves36", "merkle/poseidon2"],
  ["merkle/poseidon2-arity7-alpha7-leaves36", "merkle/poseidon2-a7"],
]);

/** Any other prover's id is its framework and its system. */
const PROVER_IDS = new Map([
  ["halo2_axiom", "halo2_kzg"],
  ["halo2_pse", "halo2_kzg"],
  ["halo2_axiom_fast_bn254", "halo2_kzg_tuned"],
  ["halo2_proofs", "halo2_ipa"],
  ["bulletproofs", "bulletproofs"],
  ["starky", "starky"],
  ["winterfell", "winterfell"],
]);

const CIRCOM_IN_THE_HARNESS = new Map<string, Included[]>([
  ["snarkjs", ["key"]],
  ["rapidsnark", ["start", "key"]],
]);

const STARKS_IN_THE_HARNESS = new Map<string, Partial<ProverRun>>([
  [
    "winterfell",
    {
      parameters: {
        queries: 42,
        blowup: 8,
        grinding: 16,
        folding: 8,
        remainder: 31,
        extension: 1,
        hash: "blake3_256",
      },
    },
  ],
  [
    "starky",
    {
      parameters: { queries: 84, blowup: 2, grinding: 16, extension: 2, hash: "poseidon" },
      security_bits: 100,
    },
  ],
]);

/** With the prover, statement and shape that a run's names and counts imply. */
export function identified<Run extends Omit<ProverRun, "phases">>(
  run: Run,
  constraints?: number,
): Run {
  return {
    prover: PROVER_IDS.get(run.framework) ?? `${run.framework}_${run.system}`,
    statement: run.circuit === "sha2" ? "sha256" : familyOf(run.circuit) || run.circuit,
    ...run,
    shape: countedShape(run, constraints),
  };
}

/** Format 1 had no fields for these, so the run page wrote them into the note, always in this form. */
function starkInNote(note = ""): Partial<ProverRun> {
  const list = /Parameters: ((?:\w+ \w+(?:, |\.))+)/.exec(note)?.[1];
  const [, conjectured, proven] =
    /Security: (\d{1,4}) bits conjectured, (\d{1,4}) proven/.exec(note) ?? [];
  const parameters = [...(list ?? "").matchAll(/(\w+) (\w+)/g)].map(([, name, value]) => [
    name === "hasher" ? "hash" : name,
    /^\d+$/.test(value as string) ? Number(value) : value,
  ]);
  return {
    parameters: list ? Object.fromEntries(parameters) : undefined,
    security_bits: Number(conjectured) || undefined,
    proven_security_bits: proven ? Number(proven) : undefined,
  };
}

function fromFormat1(run: ProverRun, { source, runtime }: BenchRecord): ProverRun {
  const isInBrowser = runtime.kind === "browser";
  const isOurs = source.kind === "measured" || source.kind === "submitted";
  if (!isOurs) return identified(run);
  const inBrowser: Included[] = run.framework === "snarkjs" ? ["key", "witness"] : ["witness"];
  return {
    ...identified(run),
    shape: ownShape(run),
    zero_knowledge: run.system !== "stark",
    includes: isInBrowser ? inBrowser : (CIRCOM_IN_THE_HARNESS.get(run.framework) ?? ["witness"]),
    ...(isInBrowser ? starkInNote(run.note) : STARKS_IN_THE_HARNESS.get(run.framework)),
  };
}

const fromFormat2 = (run: ProverRun): ProverRun => ({
  ...run,
  circuit: RENAMED_CIRCUITS.get(run.circuit) ?? run.circuit,
  // Format 2 had no field for this, so the run page began the note with it.
  ...(run.note?.startsWith("The run was cut short") && { partial: true }),
});

/** A record that was valid when it was written, in the current format. */
export function migrated(record: BenchRecord): BenchRecord {
  if (record.format === FORMAT) return record;
  if (record.format > FORMAT)
    throw new InputError(
      "later_format",
      `It is in format ${record.format}, from a later zkgauge. This one reads up to format ${FORMAT}.`,
    );
  return {
    ...record,
    format: FORMAT,
    provers: record.provers.map((run) =>
      fromFormat2(record.format === 1 ? fromFormat1(run, record) : run),
    ),
  };
}
