// Takes samples in turns, with the reference loop between them. One that the loop shows to have been
// disturbed is taken again, and no sample is ever rescaled. docs/harness.md has the method.
import { median } from "d3-array";
import { type Attempt, Reference } from "../../web/core/sampling/reference.ts";

/** Without retakes no sample waits or is taken again, and the disturbed ones are only counted. */
export const referenceOf = (loop: () => Promise<number>, retakes = true): Reference =>
  new Reference(loop, {
    tolerance: 1.06,
    calibratingLoops: 100,
    patience: 40,
    mayRetake: () => retakes,
  });

export interface Subject {
  wanted: number;
  /** One sample, in ns. */
  take(): Promise<number>;
}

export interface Sampled {
  time: number;
  samples: number[];
  /** How many of the samples were disturbed in spite of the retakes, if any. */
  disturbed?: number;
}

/** Five digits are more than any timing has. */
export const rounded = (ns: number): number => Number(ns.toPrecision(5));

export const sampledFrom = (samples: number[], disturbed = 0): Sampled => ({
  time: rounded(median(samples) as number),
  samples: samples.map(rounded),
  disturbed: disturbed || undefined,
});

/** Each subject gets one sample in each round, so that a slow spell cannot fall on one of them alone. */
export async function sampleInTurns(subjects: Subject[], reference: Reference): Promise<Sampled[]> {
  const all = subjects.map((subject) => ({
    ...subject,
    attempts: [] as (Attempt & { ns: number })[],
  }));
  for (let open = all; open.length > 0; ) {
    for (const { take, attempts } of open) {
      const before = await reference.whenUsual();
      const ns = await take();
      attempts.push({ ns, loops: [before, await reference.time()] });
    }
    open = all.filter(({ wanted, attempts }) => reference.needsAnother(attempts, wanted));
  }
  return all.map(({ wanted, attempts }) => {
    const { kept, disturbed } = reference.best(attempts, wanted);
    return sampledFrom(
      kept.map(({ ns }) => ns),
      disturbed,
    );
  });
}
