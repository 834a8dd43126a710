// A snapshot holds a formula, its results, and all that they rest on, so that it gives the same figures
// whatever the dataset becomes. docs/snapshots.md describes the format.
import { deflated, inflated } from "../base/deflate.ts";
import { InputError, messageOf } from "../base/errors.ts";
import { formatAmount } from "../base/format.ts";
import type { Amount, ConfigurationId, Note, PricedOn, Query } from "../base/types.ts";
import { operationIn, PRICES } from "../catalog/catalog.ts";
import { INTERVALS } from "../catalog/intervals.ts";
import type { Dataset } from "../dataset/dataset.ts";
import { keyOf } from "../dataset/merge.ts";
import { type Dimension, variations } from "./analysis.ts";
import { type DataSource, Estimator, idOf, inMemory, isRefused } from "./estimator.ts";
import { lineQueries, priceLines } from "./lines.ts";
import { filesDefining, outlinesOf, recipesIn, withNeeded } from "./recipe-files.ts";
import { loadRecipes, type Recipes } from "./recipes.ts";

const FORMAT = 1;
/** In characters. A snapshot of every machine's figures for a long formula is a tenth of this. */
const LONGEST = 5_000_000;

/** A table or a plot of the formula. */
export interface SnapshotTable {
  variable: string;
  /** Without them, the formula is priced at its own sizes. */
  values?: number[];
  /** Without them, it has the formula's result alone. */
  names?: string[];
  across?: Dimension[];
}

interface Result extends ConfigurationId {
  name: string;
  /** The variable's value, in a table that has several. */
  at?: number;
  on?: PricedOn[];
  amount: Amount;
}

export interface Snapshot {
  zkgauge_snapshot: number;
  /** The version of the dataset that it was taken from. */
  dataset: string;
  taken: string;
  /** It names its curve, library and machine. */
  query: Query;
  table?: SnapshotTable;
  results: Result[];
  measurements: Dataset;
  /** Those that were the author's own, and in no dataset. */
  own?: Dataset;
  recipes: Recipes;
}

async function resultsOf(estimator: Estimator, query: Query, table?: SnapshotTable) {
  const answer = await estimator.estimate(query);
  // A table gives the variable its values, so the formula need not.
  if (isRefused(answer) && !table) throw InputError.of(answer.error);
  const results: Result[] = isRefused(answer)
    ? []
    : answer.results.map(({ name, on, amount }) => ({ name, ...answer.configuration, on, amount }));
  if (!table) return results;
  const { variable, values, names = [], across = [] } = table;
  const ids = variations(estimator, idOf(query as ConfigurationId), across);
  const lines = { variable, values, names: names.length > 0 ? names : [""] };
  const { sweeps } = await priceLines(estimator, query, ids, lines);
  const cells = sweeps
    .flat()
    .flatMap(({ name, configuration, on, amounts }) =>
      amounts.flatMap((amount, i) =>
        amount ? { name, ...configuration, at: values?.[i], on, amount } : [],
      ),
    );
  return [...results, ...cells];
}

const seriesKey = (id: ConfigurationId, operation: string, threads?: number | null) =>
  `${keyOf(id)} ${operation} ${threads ?? ""}`;

/** The part of a dataset that has these configurations, with only those of their series that were used. */
function cutDown(
  { index, configurations }: Dataset,
  kept: Set<string>,
  used: Set<string>,
): Dataset {
  const left = configurations
    .filter((one) => kept.has(keyOf(one)))
    .map(({ series, ...id }) => ({
      ...id,
      series: series.filter((one) => used.has(seriesKey(id, one.operation, one.threads))),
    }));
  const summaries = new Map(index.configurations.map((one) => [keyOf(one), one]));
  return {
    configurations: left,
    index: {
      ...index,
      files: {},
      machines: index.machines.filter(({ id }) => left.some(({ machine }) => machine === id)),
      configurations: left.flatMap(({ series, ...id }) => {
        const summary = summaries.get(keyOf(id));
        const operations = [...new Set(series.map(({ operation }) => operationIn(operation)))];
        return summary ? { ...summary, operations } : [];
      }),
    },
  };
}

/** The source's configurations with these keys, in the order of its index. */
async function readFrom({ index, read }: DataSource, keys: Set<string>): Promise<Dataset> {
  const wanted = index.configurations.filter((one) => keys.has(keyOf(one)));
  const parts = await Promise.all([...new Set(wanted.map(({ part }) => part))].map(read));
  const found = new Map(parts.flat().map((one) => [keyOf(one), one]));
  return { index, configurations: wanted.flatMap((one) => found.get(keyOf(one)) ?? []) };
}

async function recipesFor(estimator: Estimator, queries: Query[], variable = ""): Promise<Recipes> {
  const needs = queries.flatMap((query) => {
    const outline = estimator.outline(query, variable);
    return isRefused(outline) ? [] : outline.needs;
  });
  const all = estimator.source.recipes ?? (await loadRecipes(needs));
  const outlines = outlinesOf(all.book);
  const files = withNeeded(outlines, filesDefining(outlines, needs));
  return recipesIn(all, outlines, (file) => files.has(file));
}

export async function takeSnapshot(
  estimator: Estimator,
  asked: Query,
  table?: SnapshotTable,
): Promise<Snapshot> {
  const { source, own } = estimator;
  const on = await estimator.resolve(asked, table?.values && table.variable);
  if (isRefused(on)) throw InputError.of(on.error);
  const query = { ...asked, ...on };
  // A new estimator has used no series yet.
  const fresh = new Estimator({ ...source, own });
  const results = await resultsOf(fresh, query, table).catch((error) => {
    fresh.close();
    throw error;
  });
  const used = fresh.used();
  fresh.close();

  const everywhere = [on, ...results, ...results.flatMap((one) => one.on ?? [])];
  const kept = new Set([...everywhere, ...used.map(([id]) => id)].map(keyOf));
  const series = new Set(used.map((one) => seriesKey(...one)));
  const measurements = cutDown(await readFrom(source, kept), kept, series);
  const ownPart = cutDown(own, kept, series);
  const machines = new Set(everywhere.map(({ machine }) => machine));
  measurements.index.intervals ??= INTERVALS;
  const { prices = PRICES } = source.index;
  measurements.index.prices = prices.filter(({ machine }) => machines.has(machine));
  const lines = lineQueries(estimator, query, table?.names ?? [], table?.variable ?? "");
  // As text and back, so that it is exactly what a reader of the file gets.
  const snapshot: Snapshot = JSON.parse(
    JSON.stringify({
      zkgauge_snapshot: FORMAT,
      dataset: source.index.version,
      taken: new Date().toISOString().slice(0, 10),
      query,
      table,
      results,
      measurements,
      own: ownPart.configurations.length > 0 ? ownPart : undefined,
      recipes: await recipesFor(estimator, [query, ...lines], table?.variable),
    } satisfies Snapshot),
  );
  const { estimator: reopened, changed } = await reopen(snapshot);
  reopened.close();
  if (changed)
    throw new InputError("unsupported", `A snapshot would not keep this figure: ${changed}`);
  return snapshot;
}

/** Rounding in the last binary digits changes no figure that is shown. */
const isSame = (a: Amount, b?: Amount) =>
  (["value", "low", "high"] as const).every(
    (end) => b && Math.abs(a[end] - b[end]) <= 1e-12 * Math.abs(a[end]),
  );

async function reopen({ measurements, own, recipes, query, table, results }: Snapshot) {
  const estimator = new Estimator({ ...inMemory(measurements), own, recipes });
  const cellOf = (one: Result, i: number, all: Result[]) => {
    const isAlike = (other: Result) =>
      other.name === one.name && other.at === one.at && keyOf(other) === keyOf(one);
    // A formula can assign one name twice.
    const repeats = one.at === undefined ? all.slice(0, i).filter(isAlike).length : 0;
    return JSON.stringify([one.name, one.at, keyOf(one), repeats]);
  };
  const now = await resultsOf(estimator, query, table);
  const amounts = new Map(now.map((one, i) => [cellOf(one, i, now), one.amount]));
  const [changed] = results.flatMap((one, i) => {
    const amount = amounts.get(cellOf(one, i, results));
    if (isSame(one.amount, amount)) return [];
    return `${one.name} is stored as ${formatAmount(one.amount)}, and ${amount ? `comes to ${formatAmount(amount)}` : "cannot be priced"}.`;
  });
  return { estimator, changed };
}

const damaged = (cause: string) => new InputError("invalid", `The snapshot is damaged: ${cause}`);

/** An estimator that has the snapshot's measurements and recipes, and no others. */
export async function openSnapshot(
  snapshot: Snapshot,
): Promise<{ estimator: Estimator; notes: Note[] }> {
  const { estimator, changed } = await reopen(snapshot).catch((error) => {
    throw damaged(messageOf(error));
  });
  const messages = [
    `These figures come from a snapshot of dataset ${snapshot.dataset}, taken on ${snapshot.taken}. It has only the measurements that its own formula used.`,
    ...(changed
      ? [
          `The snapshot's stored results differ from what its measurements give, so it was edited, or the estimator's method has changed since. ${changed}`,
        ]
      : []),
  ];
  return { estimator, notes: messages.map((message) => ({ kind: "snapshot", message })) };
}

export const snapshotText = (snapshot: Snapshot): string => `${JSON.stringify(snapshot)}\n`;

/** Nothing, if the text is something else than a snapshot. */
export function readSnapshot(text: string): Snapshot | undefined {
  if (!text.includes('"zkgauge_snapshot"')) return undefined;
  if (text.length > LONGEST)
    throw new InputError("limit", `A snapshot has at most ${LONGEST / 1e6} MB.`);
  let snapshot: Partial<Snapshot>;
  try {
    snapshot = JSON.parse(text) ?? {};
  } catch (error) {
    throw damaged(`it is not JSON, and may have been cut short (${messageOf(error)}).`);
  }
  if (Number(snapshot.zkgauge_snapshot) > FORMAT)
    throw new InputError(
      "later_format",
      `This snapshot is of format ${snapshot.zkgauge_snapshot}, which needs a later release of zkgauge.`,
    );
  const { query, results, measurements, recipes, dataset } = snapshot;
  const parts = { formula: query?.formula, results, measurements, recipes, dataset };
  const [absent] = Object.entries(parts).find(([, part]) => part === undefined) ?? [];
  if (absent) throw damaged(`it has no ${absent}.`);
  const isNumeric = (one?: Result) =>
    [one?.amount?.value, one?.amount?.low, one?.amount?.high].every(Number.isFinite);
  if (!Array.isArray(results) || !results.every(isNumeric))
    throw damaged("a stored result is not a number.");
  return snapshot as Snapshot;
}

/** What a link carries after its `#snapshot=`. */
export const toFragment = (snapshot: Snapshot): Promise<string> =>
  deflated(JSON.stringify(snapshot));

export async function fromFragment(code: string): Promise<Snapshot> {
  const snapshot = readSnapshot(await inflated(code, LONGEST).catch(() => ""));
  if (snapshot) return snapshot;
  throw damaged("the link was probably cut short when it was copied.");
}
