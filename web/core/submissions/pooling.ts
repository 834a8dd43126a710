// `--data` with a collector's folder: the submissions of a model's many devices become one machine.
import type { BenchRecord } from "../base/types.ts";
import { machineOf } from "../dataset/dataset.ts";
import { fingerprint } from "../records/submission.ts";
import type { Expected } from "./expected.ts";
import { machineIdOf, Tally } from "./tally.ts";

/** It takes submissions one at a time, and holds on only to those that stay as they are. */
export class Pooling {
  readonly #tally: Tally;
  readonly #named?: string;
  /** For each model, its records while they are all of one device. */
  readonly #lone = new Map<string, BenchRecord[] | undefined>();
  readonly #ofNamed: BenchRecord[] = [];

  /** `named` is the machine that the user asks about. If it is one device, its records are kept. */
  constructor(expected: Expected[], named?: string) {
    [this.#tally, this.#named] = [new Tally(expected), named];
  }

  add(record: BenchRecord): void {
    const model = machineIdOf(this.#tally.add(record, fingerprint(record)));
    const earlier = this.#lone.has(model) ? this.#lone.get(model) : [];
    const isSameDevice = (earlier?.[0] ?? record).machine.id === record.machine.id;
    earlier?.push(record);
    this.#lone.set(model, isSameDevice ? earlier : undefined);
    if ([record.machine.id, machineOf(record).id].includes(this.#named ?? ""))
      this.#ofNamed.push(record);
  }

  /** A model's medians, or the records themselves where it has only one device. */
  records(): BenchRecord[] {
    const pooled = [...this.#lone].flatMap(
      ([model, records]) => records ?? this.#tally.summary(model)?.record ?? [],
    );
    return [...new Set([...pooled, ...this.#ofNamed])];
  }
}
