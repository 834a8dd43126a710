// What one circuit takes on a device, in its browser and outside it, against a budget of time.

import { sort } from "d3-array";
import { InputError, refusalOf } from "../base/errors.ts";
import { formatCount, formatTick } from "../base/format.ts";
import { capitalised } from "../base/prose.ts";
import type { Table } from "../base/table.ts";
import type { Amount, Cost, DatasetMachine, Figure, RuntimeKind } from "../base/types.ts";
import { caveatOf, PROVERS, propertiesOf, proverCalled } from "../catalog/provers.ts";
import { machineLabel } from "../formula/labels.ts";
import { BEST_FIRST, type Choice, choose } from "./choose.ts";
import { cost } from "./cost.ts";
import { FIGURES, figureText, times } from "./figures.ts";
import { machinesCalled } from "./machines.ts";
import { intervalText, proverLabel } from "./report.ts";
import { type CircuitQuery, type Evidence, takesAsItIs } from "./setting.ts";

/** Each has runs in all its runtimes, in every build. */
export const USUAL_DEVICES = {
  phone: "iphone_16_pro",
  laptop: "apple_m1_max",
  server: "aws_c7i.4xlarge",
};
export const USUAL_BUDGET = 5e9;
const WHERE: Record<RuntimeKind, string> = {
  browser: "in a browser",
  app: "in an app",
  node: "in Node",
  native: "natively",
};
export const PROOFS = 1000;

export const rentOfMany = (money: Amount): Amount => times(money, PROOFS);

export interface Question extends Omit<CircuitQuery, "machine"> {
  /** The longest proving time, in ns. */
  budget: number;
  /** Whether to price provers too that the circuit would have to be written again for. */
  withRewrites?: boolean;
}

/** One device in one runtime. */
export interface Place {
  machine: DatasetMachine;
  /** The device's name. */
  label: string;
  /** As in "in a browser". */
  where: string;
  /** Those with a time, or out for their memory. The surest come first. */
  rows: Choice[];
  /** Those that run there, and have no time. */
  untimed: Choice[];
  /** Each prover on the machine that it is priced on by default, which has its arithmetic if any does. */
  usual: Map<string, Cost & { label: string }>;
}

/** Why a prover never leads an answer while another can, however fast it is. */
function reservationAbout(row: Cost): string | undefined {
  const prover = proverCalled(row.prover);
  const revealsWitness = propertiesOf(prover).zero_knowledge?.value === "no";
  return caveatOf(prover) ?? (revealsWitness ? "Its proofs do not hide the witness." : undefined);
}

export const obstaclesOf = ({ reasons }: Choice): string[] =>
  reasons.flatMap(({ kind, message }) => (kind === "feasibility" ? [message] : []));

export const isImpossible = (row: Choice): boolean =>
  row.verdict === "fails" && obstaclesOf(row).length > 0;

async function placeOf(
  evidence: Evidence,
  { budget, withRewrites, ...query }: Question,
  usual: Place["usual"],
  machine: DatasetMachine,
  runtime?: RuntimeKind,
): Promise<Place> {
  const provers = PROVERS.filter((prover) => withRewrites || takesAsItIs(prover, query.circuit));
  const asked = { ...query, machine: machine.id, runtime };
  const all = await choose(evidence, asked, { max_time: budget }, provers).catch((error) => {
    if (refusalOf(error).kind !== "unsupported") throw error;
    return [];
  });
  // A phone's browser stands in for a prover that has no app.
  const here = all.filter((row) => (row.runtime === "browser") === (runtime === "browser"));
  for (const { prover, curve } of here.filter((row) => !usual.has(row.prover))) {
    const priced = await cost(evidence, { circuit: query.circuit, prover, curve });
    usual.set(prover, { ...priced, label: machineLabel(evidence.estimator.index, priced.machine) });
  }
  const isKnown = (row: Choice) => row.prove !== undefined || isImpossible(row);
  const { label = machine.label, class: kind } = machine.hardware;
  return {
    machine,
    label,
    where:
      WHERE[
        runtime === "browser" || runtime === "node" ? runtime : kind === "phone" ? "app" : "native"
      ],
    rows: sort(
      here.filter(isKnown),
      (row) => Number(reservationAbout(row) !== undefined),
      ({ verdict }) => BEST_FIRST.indexOf(verdict),
      (row) => Number(isImpossible(row)),
      ({ prove }) => prove?.high ?? Infinity,
    ),
    untimed: here.filter((row) => !isKnown(row)),
    usual,
  };
}

/** A device is a browser's id, or any other machine's, which has a browser too unless it is a server. */
export async function outlookOn(
  evidence: Evidence,
  question: Question,
  devices: string[],
): Promise<Place[][]> {
  const { index } = evidence.estimator;
  const [found, usual]: [Place[][], Place["usual"]] = [[], new Map()];
  for (const device of devices) {
    const [machine] = machinesCalled(index, device) as [DatasetMachine];
    const [browser] = machinesCalled(index, device, "browser") as [DatasetMachine];
    const isServer = machine.hardware.class === "server" && machine !== browser;
    const { runtime } = question;
    const places: Place[] = [];
    if (runtime ? runtime === "browser" : !isServer)
      places.push(await placeOf(evidence, question, usual, browser, "browser"));
    if (runtime !== "browser" && machine !== browser)
      places.push(await placeOf(evidence, question, usual, machine, runtime));
    found.push(places);
  }
  if (found.flat().some(({ rows, untimed }) => rows.length + untimed.length > 0)) return found;
  throw new InputError("unsupported", "No prover here takes this kind of circuit over this field.");
}

function answerOf({ rows: [best] }: Place, budget: number): string {
  if (!best) return "it is not known: no prover of this circuit has a time there.";
  const { prove, verdict } = best;
  const obstacles = obstaclesOf(best)
    .map((text) => ` ${text}`)
    .join("");
  if (!prove || isImpossible(best)) return `no, not with ${proverLabel(best)}.${obstacles}`;
  const isOpen = prove.low <= budget && budget < prove.high;
  const word = { fits: "yes", unsure: "perhaps", fails: isOpen ? "probably not" : "no" }[verdict];
  const interval = isOpen ? ` (${intervalText(prove)})` : "";
  return `${word}: ${figureText(prove)}${interval} with ${proverLabel(best)}.${obstacles}`;
}

/** The reservation about the leading prover, and what any other with a reservation would save. */
function savingIn({ rows }: Place): string[] {
  const [best] = rows;
  return rows.flatMap((row) => {
    const reservation = reservationAbout(row);
    if (!reservation || !row.prove || isImpossible(row)) return [];
    if (row === best) return [reservation];
    const isSaving = !best?.prove || isImpossible(best) || row.prove.value < best.prove.value;
    return isSaving
      ? [`${proverLabel(row)} would take ${figureText(row.prove)}. ${reservation}`]
      : [];
  });
}

export const budgetText = (budget: number): string => formatTick(budget, "time");

export const placeText = ({ label, where }: Place): string => `${label}, ${where}`;

/** For the places of one device. It names the prover with the least to fear, which need not be the fastest. */
export function outlookSentence(places: Place[], budget: number): string {
  return [
    `Will it prove within ${budgetText(budget)} on ${places[0]?.label}?`,
    ...places.flatMap((place) => [
      `${capitalised(place.where)}, ${answerOf(place, budget)}`,
      ...savingIn(place),
    ]),
  ].join(" ");
}

/** The cheapest, of the places that have a price. */
export function rentSentence(places: Place[]): string | undefined {
  const priced = places.flatMap((place) =>
    place.rows.flatMap((row) =>
      row.money && row.money.basis !== "at_least" && !isImpossible(row)
        ? [{ place, row, money: row.money }]
        : [],
    ),
  );
  const [best] = sort(
    priced,
    ({ row }) => Number(reservationAbout(row) !== undefined),
    ({ money }) => money.value,
  );
  return (
    best &&
    `${formatCount(PROOFS)} proofs cost ${figureText(rentOfMany(best.money))} in rent, with ${proverLabel(best.row)} on ${best.place.label}.`
  );
}

/** After the proving time, in the order that they are asked for. */
export const OUTLOOK_FIGURES: Figure[] = ["memory", "key", "witness", "verify", "proof", "gas"];

/** Only proving is scaled to a device, and a verifier seldom runs there. So another machine's time stands in, by name. */
export function verifiedElsewhere(
  { usual }: Place,
  row: Choice,
  figure: Figure,
): (Cost & { label: string }) | undefined {
  const other = usual.get(row.prover);
  return figure === "verify" && !row.verify && other?.verify ? other : undefined;
}

export function outlookTable(places: Place[]): Pick<Table, "columns" | "rows"> {
  const text = (amount?: Amount) => (amount ? figureText(amount) : "unknown");
  const numeric = [
    FIGURES.prove.label,
    "90% interval",
    ...OUTLOOK_FIGURES.map((figure) => FIGURES[figure].label),
  ];
  return {
    columns: [
      ...["Where", "Prover", "Verdict"].map((heading) => ({ heading })),
      ...numeric.map((heading) => ({ heading, isNumeric: true })),
    ],
    rows: places.flatMap((place) =>
      place.rows.map((row) => [
        placeText(place),
        proverLabel(row),
        isImpossible(row) ? "cannot run" : row.verdict,
        text(row.prove),
        row.prove ? intervalText(row.prove) : "",
        ...OUTLOOK_FIGURES.map((figure) => {
          const other = verifiedElsewhere(place, row, figure);
          return other ? `${text(other.verify)} on ${other.label}` : text(row[figure]);
        }),
      ]),
    ),
  };
}
