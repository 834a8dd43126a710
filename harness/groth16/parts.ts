// What the benchmark compares: its processes, the turns that they take, and each part's figures.
import { formatTime } from "../../web/core/base/format.ts";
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

/** In milliseconds: the first proof of a fresh process, and the median of the rounds. */
export type Times = (turn: Turn) => { first: number; warm: number };

export interface Figure {
  heading: string;
  meaning: string;
  turns: Turn[];
  value(times: Times): number;
  format(value: number): string;
}

const time = (heading: string, meaning: string, turn: Turn, which: "first" | "warm"): Figure => ({
  heading,
  meaning,
  turns: [turn],
  value: (times) => times(turn)[which],
  format: (ms) => formatTime(ms * 1e6),
});

const ratio = (heading: string, meaning: string, slow: Turn, fast: Turn, scale = 1): Figure => ({
  heading,
  meaning,
  turns: [slow, fast],
  value: (times) => (scale * times(slow).warm) / times(fast).warm,
  format: (value) => `${value.toFixed(2)}×`,
});

const ONE = time("1 thread", "our warm proof on one core", "one", "warm");
const TWO = time("2 threads", "our warm proof on two cores", "two", "warm");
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
  threads: [
    FIRST,
    TWO,
    ONE,
    ratio("Threads' gain", "what two threads gain over one", "one", "two"),
    ratio("Pair's gain", "what two independent proofs at once gain over one", "one", "pair", 2),
    {
      ...ratio("Share", "the threads' gain as a share of the pair's", "pair", "two", 1 / 2),
      format: (share) => `${(100 * share).toFixed(0)}%`,
    },
  ],
} satisfies Record<string, Figure[]>;

export type Part = keyof typeof PARTS;
