// What csp-benchmarks says of each system, and what it took back in a later file.
import { min } from "d3-array";
import type { ProverRun, Relabelling } from "../../../web/core/base/types.ts";
import type { Fields } from "../../../web/core/logs/parsing/json.ts";
import type { Collected } from "./layouts.ts";

/** csp-benchmarks has no label for the setup, which follows from the commitment scheme. */
const SETUPS: [setup: string, commitment: RegExp][] = [
  ["circuit", /^groth16$/i],
  ["universal", /^(?:hyper)?kzg$/i],
  ["none", /^(?:fri|circle[ -](?:fri|pcs)|whir|ligero|orion|binius64|hyrax|dory|basefold)$/i],
];

/** A count of 0 stands for one that is not known. */
export const known = (value: unknown): number | undefined =>
  typeof value === "number" && value > 0 ? value : undefined;

const flag = (value: unknown) => (typeof value === "boolean" ? value : undefined);

export const commitmentOf = (row: Fields): string => String(row.pcs ?? row.proving_system);

/** The labels that the newest file with this system gives it, where they promise less than the row's. */
function relabelling(row: Fields, later: Required<Collected>[]): Relabelling | undefined {
  const isSameSystem = ({ name }: Fields) => name === row.name;
  const newest = later.findLast(({ rows }) => rows.some(isSameSystem));
  if (!newest) return undefined;
  const rows = newest.rows.filter(isSameSystem);
  const bits = min(rows, ({ security_bits }) => known(security_bits));
  const hasFewerBits = bits !== undefined && bits < (known(row.security_bits) ?? 0);
  const hidesNoLonger = row.is_zk === true && rows.every(({ is_zk }) => is_zk === false);
  if (!hasFewerBits && !hidesNoLonger) return undefined;
  return {
    date: newest.date,
    zero_knowledge: hidesNoLonger ? false : undefined,
    security_bits: hasFewerBits ? bits : undefined,
  };
}

/** `later` holds the files that are newer than the row's own, oldest first. */
export function labelsOf(row: Fields, later: Required<Collected>[]): Partial<ProverRun> {
  return {
    zero_knowledge: flag(row.is_zk),
    security_bits: known(row.security_bits),
    post_quantum: flag(row.is_pq),
    trusted_setup: SETUPS.find(([, pattern]) => pattern.test(commitmentOf(row)))?.[0],
    relabelled: relabelling(row, later),
  };
}

/** The run without the claims that csp-benchmarks is known to have taken back for some systems. */
export function withoutClaims(run: ProverRun): ProverRun {
  const hides = run.relabelled?.zero_knowledge ?? run.zero_knowledge;
  return {
    ...run,
    zero_knowledge: hides ? undefined : hides,
    security_bits: undefined,
    relabelled: undefined,
  };
}
