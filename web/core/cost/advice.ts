// What would make a circuit cheaper, and what would make its estimate surer.
import { formatCount } from "../base/format.ts";
import type { Amount, Circuit, Cost } from "../base/types.ts";
import { toolchainOf } from "../circuits/fields.ts";
import { resized, SIZE_UNITS, sizeOf, tableFor } from "../circuits/shape.ts";
import { isRefused } from "../formula/estimator.ts";
import { COMMITTED_FIGURES, commitmentText, withCommitment } from "./commitments.ts";
import { cost } from "./cost.ts";
import { figureText } from "./figures.ts";
import { isImpossible, type Place, type Question } from "./outlook.ts";
import { proverLabel } from "./report.ts";
import type { CircuitQuery, Evidence } from "./setting.ts";

/** A doubling is worth a warning from within this share of the size. */
const CLOSE = 0.25;

async function domainOf({ estimator }: Evidence, circuit: Circuit, size: number): Promise<number> {
  if (circuit.kind === "plonkish") return 2 ** tableFor(size);
  const formula =
    circuit.kind === "air"
      ? `next_pow2(${size})`
      : `${circuit.kind === "r1cs" ? "groth16" : "plonk"}_domain(${size}, ${circuit.public ?? 1})`;
  const answer = await estimator.estimate({ formula });
  return isRefused(answer) ? Infinity : answer.amount.value;
}

/** The largest size whose domain is no larger, or 0. */
async function largestWithin(
  evidence: Evidence,
  circuit: Circuit,
  domain: number,
): Promise<number> {
  let [fits, tooLarge] = [0, domain + 1];
  while (tooLarge - fits > 1) {
    const size = Math.floor((fits + tooLarge) / 2);
    if ((await domainOf(evidence, circuit, size)) <= domain) fits = size;
    else tooLarge = size;
  }
  return fits;
}

/** In whole percent. */
export const changeOf = (before: Amount, after: Amount): number =>
  Math.round(100 * (after.value / before.value - 1));

/** The first prover that can prove the circuit as it is, and has a time for it. */
export function leadOf(
  places: Place[],
  { kind }: Circuit,
): { place: Place; row: Cost; time: Amount } | undefined {
  return places.flatMap((place) =>
    place.rows.flatMap((row) =>
      row.prove && row.circuit?.kind === kind && !row.needs_rewrite && !isImpossible(row)
        ? [{ place, row, time: row.prove }]
        : [],
    ),
  )[0];
}

/** What gnark's figures would be with a commitment, for a circuit from gnark or a question about its prover. */
async function commitmentAdvice(
  evidence: Evidence,
  query: CircuitQuery,
  places: Place[],
): Promise<string[]> {
  if (!query.prover && toolchainOf(query.circuit) !== "gnark") return [];
  const rows = places.flatMap((place) => place.rows).filter((row) => !row.needs_rewrite);
  for (const { prover, machine, runtime } of rows) {
    const circuit = withCommitment(prover, query.circuit);
    if (!circuit) continue;
    const question = { ...query, prover, machine, runtime, circuit };
    return [commitmentText(await cost(evidence, question, COMMITTED_FIGURES))];
  }
  return [];
}

export async function adviceOn(
  evidence: Evidence,
  { budget: _, withRewrites: __, ...query }: Question,
  places: Place[],
): Promise<string[]> {
  const { circuit } = query;
  const lead = leadOf(places, circuit);
  if (!lead) return [];
  const { prover, machine, runtime } = lead.row;
  // A measurement beside an estimate would show the estimate's error as a saving.
  const estimates = { ...evidence, estimatesOnly: true };
  const timeOf = async (other: Circuit) =>
    (await cost(estimates, { ...query, prover, machine, runtime, circuit: other }, ["prove"]))
      .prove;
  const now = await timeOf(circuit);
  if (!now) return [];
  const changeAt = async (size: number) => {
    const time = size > 0 ? await timeOf(resized(circuit, size)) : undefined;
    return time ? changeOf(now, time) : 0;
  };
  const there = `with ${proverLabel(lead.row)} on ${lead.place.label}`;
  const advice: string[] = [];

  const size = circuit.kind === "plonkish" ? circuit.used_rows : sizeOf(circuit);
  const domain = size ? await domainOf(evidence, circuit, size) : Infinity;
  if (size && Number.isFinite(domain)) {
    const units = `${SIZE_UNITS[circuit.kind]}s`;
    const [half, whole] = [
      await largestWithin(evidence, circuit, domain / 2),
      await largestWithin(evidence, circuit, domain),
    ];
    const saving = -(await changeAt(half));
    if (saving > 0)
      advice.push(
        `${formatCount(size - half)} fewer ${units} halve the domain, and save about ${saving}% ${there}.`,
      );
    const rise = whole - size <= CLOSE * size ? await changeAt(whole + 1) : 0;
    if (rise > 0)
      advice.push(
        `There is room for ${formatCount(whole - size)} more ${units}. One beyond that doubles the domain, and takes about ${rise}% longer than now.`,
      );
  }
  const ifBits =
    circuit.kind === "r1cs" && !circuit.witness && (await timeOf({ ...circuit, witness: "bits" }));
  const settling = ["circom", undefined].includes(toolchainOf(circuit))
    ? "A .wtns settles that."
    : 'If you know, set its witness to "bits".';
  if (ifBits)
    advice.push(
      `If its wires hold bits, as in SHA-256 or Keccak, it takes ${figureText(ifBits)} ${there}, and not ${figureText(now)}. ${settling}`,
    );
  advice.push(...(await commitmentAdvice(evidence, query, places)));
  const isOpen = circuit.kind === "r1cs" || (circuit.kind === "gates" && !circuit.system);
  if (isOpen && !circuit.toolchain && !query.prover)
    advice.push(
      "Every prover of this kind of circuit is listed, since it is not known what compiled this one. Give its files to see only the provers that can read them.",
    );
  return advice;
}
