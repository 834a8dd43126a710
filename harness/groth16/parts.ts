// What the benchmark compares: its processes, the turns that they take, and each part's figures.
import { type Figure, ONE, ratio, THREADS, TWO, time } from "../timing/figures.ts";
import type { Runtime } from "./runtimes.ts";
import type { Setting } from "./timer.ts";

export interface Entrant {
  prover: Setting["prover"];
  /** It has a thread for each. */
  cores: number[];
  /** Set for a prover that is the same whichever runtime ours is in. */
  runtime?: Runtime;
}

const ALONE: Entrant = { prover: "ours", cores: [0] };

/** The entrants of a turn prove at the same time. */
export const TURNS = {
  one: [ALONE],
  two: [{ prover: "ours", cores: [0, 1] }],
  pair: [ALONE, { prover: "ours", cores: [1] }],
  snarkjs: [{ prover: "snarkjs", cores: [0, 1] }],
  curvy: [{ prover: "curvy", cores: [0] }],
  rapidsnark: [{ prover: "rapidsnark", cores: [0], runtime: "node" }],
} satisfies Record<string, Entrant[]>;

export type Turn = keyof typeof TURNS;

const FIRST = time(
  "First proof",
  "ours on two cores, with loading the module and starting its threads (one sample)",
  "two",
  "first",
);

export const PARTS = {
  snarkjs: [
    FIRST,
    TWO,
    ratio("snarkjs", "how many times as fast ours is, both on two cores", "snarkjs", "two"),
  ],
  curvy: [
    ONE,
    ratio("curvy-prover", "how many times as fast ours is, both on one core", "curvy", "one"),
  ],
  rapidsnark: [
    ONE,
    ratio(
      "rapidsnark",
      "how many times as fast ours is as the native program, both on one core",
      "rapidsnark",
      "one",
    ),
  ],
  threads: [FIRST, ...THREADS],
} satisfies Record<string, Figure<Turn>[]>;

export type Part = keyof typeof PARTS;
