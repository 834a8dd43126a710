// The caller's own records on top of a dataset, and what must be said of them.
import { ascending, group } from "d3-array";
import { formatSize } from "../base/format.ts";
import { sourceTitle, sourceTitles } from "../base/sources.ts";
import type { BenchRecord, ConfigurationSummary, DatasetIndex, Note } from "../base/types.ts";
import { atAnyVersion, isSized } from "../catalog/catalog.ts";
import { buildDataset, type Dataset } from "./dataset.ts";
import { keyOf, type Replaced } from "./merge.ts";

const LISTED = 4;

const some = (items: string[]) =>
  `${items.slice(0, LISTED).join(", ")}${items.length > LISTED ? ` and ${items.length - LISTED} more` : ""}`;

/** It keeps the version, which names the shared data. */
export function withOwn(base: DatasetIndex, { index, configurations }: Dataset): DatasetIndex {
  const own = index.configurations.map((summary, i) => ({
    ...summary,
    own: [...new Set(configurations[i]?.series.map(({ source }) => source))],
  }));
  const summaries = group<ConfigurationSummary, [string]>([...base.configurations, ...own], keyOf);
  const isNew = ({ id }: { id: string }) => !base.machines.some((known) => known.id === id);
  return {
    ...base,
    machines: [...base.machines, ...index.machines.filter(isNew)],
    configurations: [...summaries.values()].map((parts) => ({
      ...(parts[0] as ConfigurationSummary),
      ...(parts.at(-1)?.own && { own: parts.at(-1)?.own }),
      library_version: parts.at(-1)?.library_version ?? parts[0]?.library_version,
      operations: [...new Set(parts.flatMap(({ operations }) => operations))],
      threads: [...new Set(parts.flatMap(({ threads }) => threads))].sort(ascending),
    })),
  };
}

/** A sentence for each two sources. */
export function replacementTexts(replaced: Replaced[]): string[] {
  const titled = ({ source, date }: Replaced["later"]) =>
    `${sourceTitle(source)}${date ? ` of ${date}` : ""}`;
  const sentences = group(
    replaced,
    ({ later, earlier, machine }) =>
      `On ${machine}, ${titled(later)} replaces these from the earlier ${titled(earlier)}:`,
  );
  const named = ({ later: { operation }, sizes }: Replaced) =>
    isSized(operation) ? `${operation}(${some(sizes.map(formatSize))})` : operation;
  return [...sentences].map(([start, all]) => `${start} ${some([...new Set(all.map(named))])}.`);
}

/** What the last of some records replaces in the others. */
export function replacedBy(record: BenchRecord, earlier: BenchRecord[]): string[] {
  const among = (records: BenchRecord[]) => {
    const replaced: Replaced[] = [];
    buildDataset(records, undefined, (one) => replaced.push(one));
    return replaced;
  };
  const known = new Set(among(earlier).map((one) => JSON.stringify(one)));
  return replacementTexts(
    among([...earlier, record]).filter((one) => !known.has(JSON.stringify(one))),
  );
}

/** The libraries whose earlier figures go by another name once a record of a new version is added. */
function versionsSplitBy(record: BenchRecord, earlier: BenchRecord[]): string[] {
  const known = new Set(buildDataset(earlier).configurations.map(keyOf));
  const split = buildDataset([...earlier, record]).configurations.filter(
    (one) => !known.has(keyOf(one)) && one.library !== atAnyVersion(one.library),
  );
  const sentences = split.map(({ machine, library, series }) => {
    const id = atAnyVersion(library);
    const operations = some([...new Set(series.map(({ operation }) => operation))]);
    return `On ${machine}, ${id} has several versions, which are never mixed. Formulas on ${id} use only the latest record's version. These are under the library ${library}: ${operations}.`;
  });
  return [...new Set(sentences)];
}

/** What adding a record does to the figures of the earlier ones. */
export const effectsOf = (record: BenchRecord, earlier: BenchRecord[]): string[] => [
  ...replacedBy(record, earlier),
  ...versionsSplitBy(record, earlier),
];

/** Whether they are all visitors' submissions, and so not the caller's own work. */
const areSelfReported = (own: ConfigurationSummary[]) => own.every((one) => one.self_reported);

/** "own measurements (log.txt)", or nothing if none of the configurations has any. */
export function ownText(index: DatasetIndex, used: object[]): string | undefined {
  const all = index.configurations.filter((one) => one.own);
  const keys = new Set(all.length > 0 ? (used as ConfigurationSummary[]).map(keyOf) : []);
  const own = all.filter((one) => keys.has(keyOf(one)));
  return sourcesText(
    own.flatMap((one) => one.own ?? []),
    areSelfReported(own),
  );
}

function sourcesText(sources: string[], isSelfReported: boolean): string | undefined {
  const titles = sourceTitles(sources);
  const whose = isSelfReported ? "self-reported" : "own";
  return titles.length > 0 ? `${whose} measurements (${some(titles)})` : undefined;
}

export function ownNotes(
  sources: string[],
  isSelfReported: boolean,
  replaced: Replaced[] = [],
): Note[] {
  const text = sourcesText(sources, isSelfReported);
  const first = isSelfReported
    ? `This rests on ${text}, which nobody else has seen run.`
    : `This rests on your ${text}, which are not in zkgauge's dataset.`;
  const message = [first, ...replacementTexts(replaced).slice(-1)].join(" ");
  return text ? [{ kind: "own_data", message }] : [];
}
