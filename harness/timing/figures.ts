// The figures that a comparison of provers prints, each worked out from the times of its turns.
import { formatTime } from "../../web/core/base/format.ts";

/** In milliseconds: a turn's first sample in a fresh process, and the median of the rounds. */
export type Times<Turn> = (turn: Turn) => { first: number; warm: number };

export interface Figure<Turn> {
  heading: string;
  meaning: string;
  turns: Turn[];
  value(times: Times<Turn>): number;
  format(value: number): string;
}

export const time = <const Turn>(
  heading: string,
  meaning: string,
  turn: Turn,
  which: "first" | "warm",
): Figure<Turn> => ({
  heading,
  meaning,
  turns: [turn],
  value: (times) => times(turn)[which],
  format: (ms) => formatTime(ms * 1e6),
});

export const ratio = <const Turn>(
  heading: string,
  meaning: string,
  slow: Turn,
  fast: Turn,
  scale = 1,
): Figure<Turn> => ({
  heading,
  meaning,
  turns: [slow, fast],
  value: (times) => (scale * times(slow).warm) / times(fast).warm,
  format: (value) => `${value.toFixed(2)}×`,
});

export const ONE = time("1 thread", "our warm proof on one core", "one", "warm");
export const TWO = time("2 threads", "our warm proof on two cores", "two", "warm");

/** From a proof on one core, a proof on two, and a pair of proofs at once, each on its own core. */
export const THREADS: Figure<"one" | "two" | "pair">[] = [
  TWO,
  ONE,
  ratio("Threads' gain", "what two threads gain over one", "one", "two"),
  ratio("Pair's gain", "what two independent proofs at once gain over one", "one", "pair", 2),
  {
    ...ratio("Share", "the threads' gain as a share of the pair's", "pair", "two", 1 / 2),
    format: (share) => `${(100 * share).toFixed(0)}%`,
  },
];
