// Gathers what the readers find in one file, and turns away what is not a time.
import { deviation, extent, median } from "d3-array";
import { checkCount } from "./parsing/limits.ts";
import type { Entry, Output, Section } from "./parsing/types.ts";
import { flattened, labelRuns, TOP } from "./runs.ts";

const MAX_NAME_LENGTH = 1000;
/** More would only make records large. Their time and deviation are kept. */
const MAX_SAMPLES = 1000;

function tidy(entry: Entry): void {
  const { samples } = entry;
  if (samples) entry.samples = undefined;
  if (Number.isNaN(entry.stddev)) entry.stddev = undefined;
  if (!samples || samples.length < 2) return;
  if (entry.isMedianOfSamples) entry.ns = median(samples) ?? entry.ns;
  entry.stddev ??= deviation(samples);
  const [low = 0, high = 0] = extent(samples);
  // A coarse clock gives samples of 0, and a trimmed export may not hold the ones behind its mean.
  const areUsable = samples.every((sample) => sample > 0) && low <= entry.ns && entry.ns <= high;
  if (areUsable && samples.length <= MAX_SAMPLES) entry.samples = samples;
}

export class Collector {
  readonly formats = new Set<string>();
  readonly skipped: string[] = [];
  section: Section = TOP;
  /** The line being read, in formats that have lines. */
  line: number | undefined;
  /** The last line that a reader took a result from, or skipped. */
  lastUsedLine: number | undefined;
  readonly #sections = new Map<Section, Entry[]>();
  readonly #path: string;
  #count = 0;

  constructor(path: string) {
    this.#path = path;
  }

  /** How many results the readers have met, whether or not they were usable. */
  get met(): number {
    return this.#count + this.skipped.length;
  }

  readonly output = (format: string): Output => {
    const skip = (reason: string) => {
      this.lastUsedLine = this.line;
      const place = this.line === undefined ? "" : `line ${this.line}: `;
      const separator = place || reason.startsWith("line ") ? ", " : ": ";
      this.skipped.push(`${this.#path}${separator}${place}${reason.slice(0, MAX_NAME_LENGTH)}`);
    };
    const add = (found: Entry) => {
      const { name, ns } = found;
      if (name === "") skip("a result has no name");
      else if (name.length > MAX_NAME_LENGTH) skip(`a name has over ${MAX_NAME_LENGTH} characters`);
      else if (!(ns > 0 && ns < Infinity)) skip(`${name} has no time above 0 in a known unit`);
      else return this.#keep(found, format);
      return undefined;
    };
    return { add, skip };
  };

  #keep(found: Entry, format: string): Entry {
    checkCount(++this.#count, this.#path);
    // Fields added to an object later take far more memory than those that it is made with.
    const { name, ns, noise, scope, threads, run, isMedianOfSamples } = found;
    const { headings = this.section.headings, stated, samples, isProverPhase, copies } = found;
    const isPlain = !(stated || samples || isProverPhase || copies) && found.stddev === undefined;
    const entry = isPlain
      ? { name, ns, noise, scope, threads, run, headings, isMedianOfSamples, file: this.#path }
      : Object.assign(found, { run, headings, file: this.#path });
    this.lastUsedLine = this.line;
    this.formats.add(format);
    const entries = this.#sections.get(this.section);
    if (entries) entries.push(entry);
    else this.#sections.set(this.section, [entry]);
    return entry;
  }

  finish(): Entry[] {
    labelRuns(this.#sections);
    const entries = flattened([...this.#sections.values()]);
    entries.forEach(tidy);
    return entries;
  }
}
