// `go test -bench`. Only `ns/op` is a time per call; the other columns are the benchmark's own.
import type { Entry, LineFormat } from "../parsing/types.ts";
import { NUMBER, nsPer, scale, toolNumber } from "../parsing/units.ts";

/** Go runs no benchmark whose name goes on in lower case, as criterion's "Benchmarking" does. */
const NAME = /^\s*(Benchmark(?!\s+[A-Za-z|]|[a-z,;|])\S*)/;
const RESULT = new RegExp(
  String.raw`^\s*${NUMBER}\s+(?:\S+ \S+\s+){0,8}?(${NUMBER}) ([a-zµμ]{1,3})/op\b`,
);
/** `-count` repeats a benchmark at once. After any of these, the same name is another run. */
const BOUNDARY = /^\s*(?:goos:|cpu:|pkg:|PASS|FAIL|ok\s|```|~~~|#|\$ )/;

export const packageIn = (line: string): string | undefined => /^\s*pkg: *(\S+)/.exec(line)?.[1];

/** Go appends GOMAXPROCS unless it is 1, so a name without it could be either. */
export const threadsIn = (name: string): number | undefined =>
  Number(/-(\d{1,3})$/.exec(name)?.[1]) || undefined;

export const go: LineFormat = {
  name: "go",
  markers: ["/op"],
  start(output) {
    let scope: string | undefined;
    // What a benchmark logs comes between its name and its result.
    let name: string | undefined;
    let repeated: Entry | undefined;
    return (line) => {
      const named = line.includes("Benchmark") ? NAME.exec(line) : null;
      if (named) name = named[1];
      else if (BOUNDARY.test(line)) {
        scope = packageIn(line) ?? scope;
        name = repeated = undefined;
      }
      if (name === undefined || !line.includes("/op")) return false;
      const [, value, unit = ""] = RESULT.exec(line.slice(named?.[0].length)) ?? [];
      if (!value && named && /\s\S+\/op(?:\s|$)/.test(line) && !line.includes("ops/s"))
        output.skip(`${name} has no time in ns/op`);
      if (!value) return false;
      const ns = scale(toolNumber(value), nsPer(unit) ?? Number.NaN);
      if (repeated?.name === name && ns > 0) {
        repeated.samples ??= [repeated.ns];
        repeated.samples.push(ns);
      } else {
        const threads = threadsIn(name);
        repeated = output.add({ name, ns, scope, threads, isMedianOfSamples: true });
      }
      name = undefined;
      return true;
    };
  },
};
