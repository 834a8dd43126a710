// What the import changed in csp-benchmarks' results, for the method page.
import { group } from "d3-array";
import type { ProverRun } from "../../../web/core/base/types.ts";
import type { AppliedCorrection } from "../../../web/core/views/method.ts";
import { RAPIDSNARK, UNMASKED_PROOF } from "./runs.ts";

function relabellingText({ relabelled, security_bits }: ProverRun): string {
  const changes = [
    relabelled?.zero_knowledge === false && "is not zero-knowledge",
    relabelled?.security_bits &&
      `has ${relabelled.security_bits} bits of security, not ${security_bits}`,
  ];
  return `The file of ${relabelled?.date} says that it ${changes.filter(Boolean).join(", and ")}.`;
}

function relabellings(dataset: string, runs: ProverRun[]): AppliedCorrection[] {
  const relabelled = runs.filter((run) => run.relabelled);
  const bySystem = group(relabelled, (run) => run.label ?? run.framework, relabellingText);
  return [...bySystem].flatMap(([system, faults]) =>
    [...faults].map(([fault, own]) => ({
      where: `${dataset}: ${system}`,
      fault,
      action: "An earlier run keeps both labels, each with its date. Filters go by the later one.",
      changed: own.length,
    })),
  );
}

export function correctionsOf(
  dataset: string,
  runs: ProverRun[],
  hasNewestFile: boolean,
): AppliedCorrection[] {
  const partialCopy = {
    where: `${dataset}: every system`,
    fault:
      "This copy lacks the newest file of results, which lowers the security of some systems and takes back their zero knowledge.",
    action: "The earlier files' claims of both are left out. npm run data:fetch gets every file.",
    changed: runs.length,
  };
  return [
    ...(hasNewestFile ? relabellings(dataset, runs) : [partialCopy]),
    {
      where: `${dataset}: barretenberg`,
      fault: "Labelled zero-knowledge, with proofs of the size that the flavour without it makes.",
      action: "The run counts as not zero-knowledge.",
      changed: runs.filter(({ proof_bytes }) => proof_bytes === UNMASKED_PROOF).length,
    },
    {
      where: `${dataset}: circom, verifying`,
      fault:
        "The benchmark parses the whole proving key each time that it verifies. So its time grows with the circuit, which a Groth16 verifier's does not.",
      action: "The verifying time is left out.",
      changed: runs.filter(({ prover }) => prover === RAPIDSNARK).length,
    },
  ];
}
