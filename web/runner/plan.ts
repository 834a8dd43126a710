// From settings to the cases that a run measures.
import { group } from "d3-array";
import { InputError } from "../core/base/errors.ts";
import type { Case } from "./jobs/job.ts";
import type { Settings } from "./jobs/settings.ts";
import { STARK_CHOICES, STARK_DEFAULTS } from "./jobs/stark.ts";
import { CURVES, type Workload } from "./jobs/workload.ts";
import { STEPS } from "./workloads/halo2/workloads.ts";
import { ALL_WORKLOADS, MERKLE, WORKLOADS, workloadOf } from "./workloads/index.ts";
import { MIMC_ROUNDS } from "./workloads/mimc/workloads.ts";
import { TUNED_STEPS } from "./workloads/tuned/workloads.ts";

/** The limit of wasm/bench/core, where it is checked too. */
export const MAX_LOG2_SIZE = 20;
export const MAX_THREADS = 64;
const MAX_SAMPLES = 100;
const FEWEST_ROUNDS = Math.min(...MIMC_ROUNDS);

/** The two proofs of the default run are of one circuit. */
export const [STOCK_PROOF, TUNED_PROOF] = ["merkle/poseidon2-a7", "merkle/tuned"];
/** halo2's recipe needs its FFT too. */
const DEFAULT_RUN = [
  ...[STOCK_PROOF, TUNED_PROOF],
  ...["field/halo2", "msm/halo2", "fft/halo2", "field/tuned", "msm/tuned"],
];
const DEFAULT_FIRST_PROOFS = 2;
const DEFAULT_SIZES = 4;
/** For the proof on one thread, and for everything on a slow device. */
const FEW_SAMPLES = 3;

const idsOf = (workloads: Workload[]): string[] => workloads.map(({ id }) => id);

/** The named plans on a device with this many threads. 2^13 is the last step's largest FFT. */
export function presets(
  most: number,
): Record<"Default" | "Provers" | "Steps" | "Standard", Settings> {
  const base = { threads: [most], curves: ["bn254"], min: 8, max: 13, rounds: 4095, samples: 5 };
  const Default = { ...base, ...STARK_DEFAULTS, only: DEFAULT_RUN };
  return {
    Default,
    Provers: { ...Default, only: idsOf(MERKLE) },
    Steps: {
      ...Default,
      only: idsOf([...STEPS, ...TUNED_STEPS]),
      threads: [...new Set([1, most])],
      samples: 3,
    },
    Standard: { ...Default, only: idsOf(WORKLOADS), curves: CURVES, max: 14 },
  };
}

function checkStark(settings: Settings): void {
  for (const { name, label, values } of STARK_CHOICES) {
    if (values.some((value) => value === settings[name])) continue;
    const allowed =
      values.length > 10 ? `from ${values[0]} to ${values.at(-1)}` : `one of ${values.join(", ")}`;
    throw new InputError("arguments", `${label} is ${allowed}.`);
  }
  const points = (FEWEST_ROUNDS + 1) * settings.blowup;
  if (settings.only.includes("mimc/stark") && settings.queries >= points) {
    throw new InputError(
      "arguments",
      `${settings.queries} queries do not fit the ${points} points of ${FEWEST_ROUNDS} rounds. Ask for fewer, or raise the blowup factor.`,
    );
  }
}

function check({ only, threads, curves, min, max, rounds, samples }: Settings): void {
  const within = (value: number, least: number, most: number) =>
    Number.isInteger(value) && least <= value && value <= most;
  const unknown = only.find((id) => !workloadOf(id));
  if (unknown !== undefined) {
    const ids = idsOf(WORKLOADS).join(", ");
    throw new InputError("unknown_name", `There is no workload "${unknown}". There are ${ids}.`);
  }
  if (only.length === 0) throw new InputError("empty", "Choose at least one workload.");
  if (threads.length === 0 || !threads.every((count) => within(count, 1, MAX_THREADS))) {
    throw new InputError("arguments", `Thread counts are whole numbers from 1 to ${MAX_THREADS}.`);
  }
  if (!curves.every((curve) => CURVES.includes(curve)))
    throw new InputError("arguments", `The curves are ${CURVES.join(" and ")}.`);
  if (!within(max, 1, MAX_LOG2_SIZE) || !within(min, 1, max)) {
    throw new InputError("arguments", `Sizes run upwards, between 2^1 and 2^${MAX_LOG2_SIZE}.`);
  }
  if (!MIMC_ROUNDS.includes(rounds))
    throw new InputError("arguments", `MiMC takes ${MIMC_ROUNDS.join(", ")} rounds.`);
  if (!within(samples, 1, MAX_SAMPLES))
    throw new InputError("arguments", `Take from 1 to ${MAX_SAMPLES} samples.`);
}

export const isDefaultRun = ({ only }: Settings): boolean =>
  new Set(only).size === DEFAULT_RUN.length && DEFAULT_RUN.every((id) => only.includes(id));

/**
 * The default run makes its quickest proof first, so that the visitor soon sees one. It repeats the first
 * proofs to show their spread, and makes the tuned proof on one thread too, to show what threads gain.
 * Of the arithmetic it takes only the largest sizes, from which estimates are extrapolated.
 */
function asDefaultRun(cases: Case[], { threads, max, samples }: Settings): Case[] {
  const proofs = (id: string) => cases.filter(({ workload }) => workload.id === id);
  const few = Math.min(samples, FEW_SAMPLES);
  // A slow device is spared one size in the middle, which can be interpolated.
  const spared = 2 ** (max - 2);
  const alone = proofs(TUNED_PROOF)
    .slice(0, threads.includes(1) ? 0 : 1)
    .map((one) => ({ ...one, threads: 1, samples: few }));
  return [
    ...[TUNED_PROOF, STOCK_PROOF]
      .flatMap(proofs)
      .map((one) => ({ ...one, firstProofs: DEFAULT_FIRST_PROOFS })),
    ...alone,
    ...cases.filter(
      ({ series, size }) => series && (size === 1 || size > 2 ** (max - DEFAULT_SIZES)),
    ),
  ].map((one) => ({ ...one, samplesIfSlow: one.size === spared && !one.isSerial ? 0 : few }));
}

/** Each group is sampled in turns, so that drift in the device's speed affects its cases alike. */
export function plan(settings: Settings): Case[][] {
  check(settings);
  checkStark(settings);
  const chosen = ALL_WORKLOADS.filter(({ id }) => settings.only.includes(id));
  const cases = chosen.flatMap((workload) => workload.cases(settings));
  if (cases.length === 0)
    throw new InputError("empty", "None of these workloads runs on the chosen curves.");
  const planned = isDefaultRun(settings) ? asDefaultRun(cases, settings) : cases;
  return [...group(planned, ({ turn }) => turn).values()];
}
