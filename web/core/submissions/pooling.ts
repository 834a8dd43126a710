// `--data` with a collector's folder: the submissions of a model's many devices become one machine.
import { plural } from "../base/format.ts";
import type { BenchRecord } from "../base/types.ts";
import { machineOf } from "../dataset/dataset.ts";
import { fingerprint } from "../records/submission.ts";
import type { Entry } from "./entry.ts";
import type { Expected } from "./expected.ts";
import { machineIdOf, Tally } from "./tally.ts";

type Submission = [entry: Entry, record: BenchRecord];

/** It takes submissions one at a time, and holds on only to those that may stay as they are. */
export class Pooling {
  readonly #tally: Tally;
  readonly #named: string;
  /** For each model, its submissions while they are all of one device. */
  readonly #lone = new Map<string, Submission[] | undefined>();
  readonly #ofNamed: Submission[] = [];

  /** `named` is the machine that the user asks about, which may be a model or one device. */
  constructor(expected: Expected[], named = "") {
    [this.#tally, this.#named] = [new Tally(expected), named];
  }

  add(record: BenchRecord): void {
    const entry = this.#tally.add(record, fingerprint(record));
    const model = machineIdOf(entry);
    const earlier = this.#lone.has(model) ? this.#lone.get(model) : [];
    earlier?.push([entry, record]);
    const isLone = earlier?.[0]?.[0].device === entry.device && model !== this.#named;
    this.#lone.set(model, isLone ? earlier : undefined);
    if ([record.machine.id, machineOf(record).id].includes(this.#named))
      this.#ofNamed.push([entry, record]);
  }

  /**
   * A model's medians, or the records themselves where it has only one device. A submission that the site
   * holds back is left out, unless it is the only one or its device is named. The warnings say which it was.
   */
  result(): { records: BenchRecord[]; warnings: string[] } {
    const whyHeld = (entry: Entry) => this.#tally.whyHeld(entry);
    const { entries } = this.#tally.toJSON();
    const [only = []] = this.#lone.values();
    const asked = entries.length === 1 && only.length > 0 ? only : this.#ofNamed;
    const pooled = [...this.#lone].flatMap(
      ([model, lone]) =>
        lone?.flatMap(([entry, record]) => (whyHeld(entry) ? [] : record)) ??
        this.#tally.summary(model)?.record ??
        [],
    );
    const leftOut = entries.filter(
      (entry) => whyHeld(entry) && !asked.some(([one]) => one === entry),
    );
    const about = (entry: Entry) => `“${entry.name}”. ${whyHeld(entry)}`;
    return {
      records: [...new Set([...pooled, ...asked.map(([, record]) => record)])].filter(
        ({ series, provers }) => series.length + provers.length > 0,
      ),
      warnings: [
        ...asked.flatMap(([entry]) =>
          whyHeld(entry) ? `The site would hold back this submission of ${about(entry)}` : [],
        ),
        ...leftOut
          .slice(0, 1)
          .map(
            (entry) =>
              `This leaves out ${plural(leftOut.length, "submission")} that the site holds back, such as one of ${about(entry)}`,
          ),
      ],
    };
  }
}
