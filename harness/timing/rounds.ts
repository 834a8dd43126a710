// Lets timed tasks take turns, so that a machine whose speed drifts favours none of them.
import { median } from "d3-array";

/** The rounds go on for `ms`, but there are at least `least` and at most `most`. */
export interface Limits {
  ms: number;
  least: number;
  most: number;
}

/** `play` times one turn. Each round reverses the order of the one before. */
export async function inRounds<Turn>(
  turns: Turn[],
  play: (turn: Turn) => Promise<number>,
  { ms, least, most }: Limits,
): Promise<{ rounds: number; medianOf(turn: Turn): number }> {
  const samples = new Map(turns.map((turn) => [turn, [] as number[]]));
  const order = [...samples];
  const end = performance.now() + ms;
  let rounds = 0;
  for (; rounds < (performance.now() < end ? most : least); rounds++) {
    for (const [turn, times] of order) times.push(await play(turn));
    order.reverse();
  }
  return { rounds, medianOf: (turn) => median(samples.get(turn) ?? []) as number };
}
