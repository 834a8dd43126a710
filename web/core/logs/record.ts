// From a log's mapped entries to a record.
import { ascending, group, rollup, sort } from "d3-array";
import { InputError, refusalOf } from "../base/errors.ts";
import type { BenchRecord, Series } from "../base/types.ts";
import { curveId, isSized, libraryId } from "../catalog/catalog.ts";
import { parseRecord, RECORD_HEADER } from "../records/records.ts";
import type { Mapped } from "./mapping.ts";
import { checkSize } from "./parsing/limits.ts";
import { decode, jsonText } from "./parsing/text.ts";
import type { InputFile, Log } from "./parsing/types.ts";
import { runsOf } from "./runs.ts";

/** What the log may not say. A curve in a benchmark's name wins over `curve`. */
export interface Details {
  machine: string;
  library?: string;
  curve?: string;
  libraryVersion?: string;
  threads?: number;
  date?: string;
  /** Which run, by its label or its number from 1. */
  run?: string;
}

const LISTED_RUNS = 10;

const baseName = (path = "") => path.slice(path.lastIndexOf("/") + 1);

/** A choice is needed only where those that `count` are of several runs. */
export function inRun(
  mapped: Mapped[],
  choice: string | undefined,
  counts = ({ operation }: Mapped): unknown => operation,
): Mapped[] {
  const runs = runsOf(mapped.map(({ entry }) => entry));
  const used = runsOf(mapped.filter(counts).map(({ entry }) => entry));
  if (choice === undefined && used.length <= 1) return mapped;
  const run = runs.find((label) => label === choice) ?? runs[Number(choice) - 1];
  if (run === undefined && !(choice === "1" && runs.length === 0)) {
    const listed = runs.slice(0, LISTED_RUNS).map((label, i) => `${i + 1}: ${label}`);
    throw new InputError(
      "needs_details",
      `The log has ${Math.max(runs.length, 1)} runs, which are never pooled. Choose one with --run (${listed.join("; ")}).`,
    );
  }
  return mapped.filter(({ entry }) => entry.run === undefined || entry.run === run);
}

export function toSeries(mapped: Mapped[], details: Omit<Details, "machine">): Series[] {
  const placed = mapped.flatMap(({ entry, operation, size = 1, ...named }) => {
    if (!operation) return [];
    const curve = named.curve ?? details.curve;
    const library =
      entry.stated?.library && entry.scope ? named.library : (details.library ?? named.library);
    if (!curve)
      throw new InputError(
        "needs_details",
        `"${entry.name}" does not name its curve. Give one with --curve.`,
      );
    if (!library)
      throw new InputError(
        "needs_details",
        `"${entry.name}" does not name its library. Give one with --library.`,
      );
    // A table's own column, and a name, know better than a flag. Go's suffix is only the machine's cores.
    const stated = named.threads ?? (entry.stated && entry.threads);
    const threads = isSized(operation) ? (stated ?? details.threads ?? entry.threads) : 1;
    return [
      {
        entry,
        size,
        batch: named.batch ?? 1,
        ranOn: named.threads ?? entry.threads,
        id: { curve: curveId(curve), library: libraryId(library), operation, threads },
      },
    ];
  });
  return [...group(placed, ({ id }) => JSON.stringify(id)).values()].map((members) => {
    const bySize = group(members, ({ size }) => size);
    const points = [...bySize].map(([size, same]) => {
      const [{ entry, id, batch, ranOn }, other] = sort(same, (one) => one.ranOn) as [
        (typeof same)[0],
        ...typeof same,
      ];
      // Go's -cpu repeats a plain operation at each thread count, to no effect.
      if (other && (isSized(id.operation) || other.ranOn === ranOn)) {
        const both = [entry, other.entry].map(({ name, file }) => `"${name}" in ${baseName(file)}`);
        throw new InputError(
          "needs_details",
          `${both.join(" and ")} are both ${id.operation} of size ${size}. Leave one out, or map it to skip.`,
        );
      }
      const { ns, stddev, samples, noise } = entry;
      return {
        size,
        time: ns / batch,
        stddev: stddev && stddev / batch,
        margin: noise,
        samples: samples?.map((sample) => sample / batch),
      };
    });
    const { id, entry } = members[0] as (typeof members)[0];
    return {
      ...id,
      library_version: entry.stated?.version ?? details.libraryVersion,
      points: points.sort((a, b) => ascending(a.size, b.size)),
    };
  });
}

const givesFigure = ({ operation, entry }: Mapped): unknown => operation ?? entry.isProverPhase;

/** A sentence for each file of the log that has none of the `chosen` entries that `count`. */
export function unusedFiles(log: Log, chosen: Mapped[], counts = givesFigure): string[] {
  const files = rollup(
    chosen,
    (own) => own.some(counts),
    ({ entry }) => entry.file,
  );
  return [...new Set(log.entries.map(({ file }) => file))]
    .filter((file) => !files.get(file))
    .map((file) =>
      files.has(file)
        ? `${file} is not used: all of its benchmarks are left out.`
        : `${file} is not used: its benchmarks belong to another run than the chosen one.`,
    );
}

/** A validated record of the log, and any doubts about its figures. */
export function toRecord(
  log: Log,
  mapped: Mapped[],
  details: Details,
): ReturnType<typeof parseRecord> {
  const chosen = inRun(mapped, details.run);
  const series = toSeries(chosen, details);
  if (series.length === 0 && log.provers.length === 0) {
    const doubted = mapped.find(({ isSizeInDoubt }) => isSizeInDoubt);
    if (doubted)
      throw new InputError("needs_details", `"${doubted.entry.name}": ${doubted.reason}.`);
    const example = mapped[0]
      ? ` For example, "${mapped[0].entry.name}": ${mapped[0].reason}.`
      : "";
    throw new InputError(
      "needs_details",
      `No benchmark maps to an operation.${example} Map names with --map 'NAME=OPERATION'.`,
    );
  }
  // Only names, since a record may be shared and a path says where its author keeps things.
  const files = [...new Set(chosen.filter(givesFigure).map(({ entry }) => baseName(entry.file)))];
  const record: BenchRecord = {
    ...RECORD_HEADER,
    date: details.date,
    machine: { id: details.machine.trim() },
    runtime: { kind: "native" },
    source: {
      kind: "imported",
      title: `${files.slice(0, 3).join(", ")}${files.length > 3 ? ", …" : ""} (${log.format})`,
    },
    series,
    provers: log.provers,
  };
  return parseRecord(JSON.stringify(record), "The record");
}

/** The JSON of the zkgauge record in a text, if it holds one rather than a log. */
function recordIn(text: string): string | undefined {
  return /"format"\s*:/.test(text) && /"series"\s*:|"format"\s*:\s*\d+\s*[,}]/.test(text)
    ? jsonText(text)?.json
    : undefined;
}

/** The same for a file. One that is too large or is not text is left for `readLog` to refuse. */
export async function recordInFile({ path, size, bytes }: InputFile): Promise<string | undefined> {
  try {
    checkSize(size, path);
    return recordIn(decode(await bytes(), path));
  } catch (error) {
    refusalOf(error);
    return undefined;
  }
}
