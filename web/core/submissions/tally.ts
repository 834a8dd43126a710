// All submissions, summed up by model and browser. The build, the collector and `--data` each keep one.
import { descending, range, sort } from "d3-array";
import type { BenchRecord } from "../base/types.ts";
import { machineOf } from "../dataset/dataset.ts";
import { type Entry, entryOf, figureText, type Subject } from "./entry.ts";
import type { Expected } from "./expected.ts";
import {
  type Arrival,
  type ArrivalPage,
  MOST_MODELS,
  type ModelList,
  PATHS,
  ROWS_PER_PAGE,
} from "./paths.ts";
import { type Summary, summaryOf } from "./summary.ts";

/** A tally as JSON. The build leaves its own in `data/`, for a collector to go on from. */
export interface SavedTally {
  subjects: Subject[];
  entries: Entry[];
}

export const TALLY_FILE = "submitted.json";

/** The id of the machine that stands for a submission's model in its browser. */
export const machineIdOf = ({ model, browser }: Entry): string => `${model}@${browser}`;

export class Tally {
  readonly #expected: Expected[];
  readonly #subjects: Subject[];
  readonly #numbers: Map<string, number>;
  readonly #entries = new Map<string, Entry>();
  /** A summary is made when it is asked for, and again only after its model has gained a submission. */
  readonly #models = new Map<string, { entries: Entry[]; summary?: Summary }>();
  #newestFirst?: Entry[];

  constructor(expected: Expected[], saved: SavedTally = { subjects: [], entries: [] }) {
    this.#expected = expected;
    this.#subjects = saved.subjects;
    this.#numbers = new Map(saved.subjects.map((subject, i) => [JSON.stringify(subject), i]));
    for (const entry of saved.entries) this.#enter(entry);
  }

  toJSON(): SavedTally {
    return { subjects: this.#subjects, entries: [...this.#entries.values()] };
  }

  #numberOf(subject: Subject): number {
    const key = JSON.stringify(subject);
    if (!this.#numbers.has(key)) this.#numbers.set(key, this.#subjects.push(subject) - 1);
    return this.#numbers.get(key) as number;
  }

  #enter(entry: Entry): Entry {
    const { entries = [] } = this.#models.get(machineIdOf(entry)) ?? {};
    entries.push(entry);
    this.#models.set(machineIdOf(entry), { entries });
    this.#entries.set(entry.id, entry);
    this.#newestFirst = undefined;
    return entry;
  }

  entry(fingerprint: string): Entry | undefined {
    return this.#entries.get(fingerprint);
  }

  /** A run counts once, under the name that it first had. */
  add(record: BenchRecord, fingerprint: string): Entry {
    const numberOf = (subject: Subject) => this.#numberOf(subject);
    return (
      this.entry(fingerprint) ?? this.#enter(entryOf(record, fingerprint, this.#expected, numberOf))
    );
  }

  summary(machine: string): Summary | undefined {
    const model = this.#models.get(machine);
    if (model) model.summary ??= summaryOf(model.entries, this.#subjects);
    return model?.summary;
  }

  /** Why a submission does not count towards its model's figures. Nothing, if it does. */
  whyHeld(entry: Entry): string | undefined {
    return this.summary(machineIdOf(entry))?.held.get(entry);
  }

  /** Those that have a figure, with the most devices first. */
  summaries(): Summary[] {
    const all = [...this.#models.keys()].map((machine) => this.summary(machine) as Summary);
    return sort(
      all.filter(({ record }) => record.series.length + record.provers.length > 0),
      ({ devices }) => -devices,
    );
  }

  #arrivalOf(entry: Entry): Arrival {
    const { model: id, name: label, browser: name, at, figures } = entry;
    const [number, ...times] = figures[0] ?? [];
    const subject = this.#subjects[number ?? -1];
    return {
      label: machineOf({ machine: { id, label }, runtime: { kind: "browser", name } }).label,
      at,
      figure: subject ? figureText(subject, times) : "none that compares with others",
      held: this.whyHeld(entry),
    };
  }

  #arrivals(page: number): ArrivalPage {
    this.#newestFirst ??= [...this.#entries.values()].sort((a, b) => descending(a.at, b.at));
    const shown = this.#newestFirst.slice((page - 1) * ROWS_PER_PAGE, page * ROWS_PER_PAGE);
    return { total: this.#entries.size, arrivals: shown.map((entry) => this.#arrivalOf(entry)) };
  }

  #modelList(collecting: boolean): ModelList {
    const listed = this.summaries().slice(0, MOST_MODELS);
    const models = listed.map(({ record: { machine }, device: { id, label } }) => ({
      id,
      name: machine.label as string,
      label,
      class: machine.class,
    }));
    return { collecting, models };
  }

  /** The files that the pages read, by their paths. Each is made when its function is called. */
  files(collecting: boolean): Map<string, () => unknown> {
    const pages = range(1, Math.max(this.#entries.size / ROWS_PER_PAGE, 1) + 1);
    const devices = () =>
      this.summaries()
        .flatMap(({ device }) => (device.runs.length > 0 ? device : []))
        .slice(0, MOST_MODELS);
    return new Map<string, () => unknown>([
      [PATHS.devices, devices],
      [PATHS.models, () => this.#modelList(collecting)],
      ...[...this.#models.keys()].map(
        (machine) => [PATHS.model(machine), () => this.summary(machine)?.record] as const,
      ),
      ...pages.map((page) => [PATHS.newest(page), () => this.#arrivals(page)] as const),
    ]);
  }
}
