// The typed estimator. The host instantiates the WASM module first, since only it knows how to read
// a file: see web/node/host.ts and web/ui/dataset.ts.
import { sort } from "d3-array";
import { Estimator as Core } from "#generated/estimator/index.js";
import { isPlainNumber } from "../base/format.ts";
import type {
  BenchRecord,
  Configuration,
  ConfigurationId,
  ConfigurationSummary,
  DatasetIndex,
  Definition,
  Estimate,
  Outline,
  PricedOn,
  Query,
  Refusal,
  Selection,
  Sweep,
} from "../base/types.ts";
import { buildDataset, byPart, type Dataset, datasetOf } from "../dataset/dataset.ts";
import { keyOf, mergeConfigurations, type Replaced } from "../dataset/merge.ts";
import { ownNotes, withOwn } from "../dataset/own.ts";
import {
  checkedFirst,
  lacksArithmetic,
  mayComplete,
  mayEscape,
  otherDefaultNote,
  ranked,
  unequalThreadsNotes,
} from "./defaults.ts";
import { givenNotes } from "./given.ts";
import {
  awayNotes,
  type Home,
  homesOf,
  loadDefinitions,
  loadRecipes,
  type Recipes,
} from "./recipes.ts";

export interface DataSource {
  index: DatasetIndex;
  /** The configurations of one part that the index lists. */
  read(part: string): Promise<Configuration[]>;
  /** A snapshot has the recipes of its day, and the measurements that were its author's own. */
  recipes?: Recipes;
  own?: Dataset;
}

export interface Refused {
  error: Refusal;
}

/** A sweep can have an `error` too, beside the values that it did find. */
export function isRefused(answer: object): answer is Refused {
  return "error" in answer && !("amounts" in answer);
}

export function inMemory(dataset: Dataset): DataSource {
  const parts = byPart(dataset);
  return { index: dataset.index, read: async (part) => parts.get(part) ?? [] };
}

/** A lone surrogate would make the JSON unreadable in Rust. */
export const toJson = (query: object): string =>
  JSON.stringify(query, (_, value) =>
    typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value,
  );

export const idOf = ({ curve, library, machine }: ConfigurationId): ConfigurationId => ({
  curve,
  library,
  machine,
});

/** Why an answer has no value at all. */
export function failureOf(answer: Estimate | Sweep | Refused): Refusal | undefined {
  if ("amounts" in answer) return answer.amounts.some(Boolean) ? undefined : answer.error;
  return "error" in answer ? answer.error : undefined;
}

/** Every configuration that an answer rests on, in any of its lines. */
function pricedOn(answer: Estimate | Sweep, threads?: number): PricedOn[] {
  const own = { ...answer.configuration, threads };
  const lines = "results" in answer ? answer.results : [answer];
  // A plain number is priced nowhere.
  const all = lines.flatMap(
    (line) => line.on ?? ("amount" in line && isPlainNumber(line.amount) ? [] : own),
  );
  const distinct = new Map(all.map((one: PricedOn) => [`${keyOf(one)}${one.threads}`, one]));
  return distinct.size > 0 ? [...distinct.values()] : [own];
}

const isTimeBound = (answer: Estimate | Sweep) =>
  ("amounts" in answer ? answer.amounts : answer.results.map(({ amount }) => amount)).some(
    (amount) => amount?.unit === "time" && amount.basis === "at_least",
  );

/** Stands for a variable's values, in finding where a formula can be priced. */
const TYPICAL_SIZE = 2 ** 10;

/** A core, with what has been loaded into it. */
interface Engine {
  core: Core;
  loaded: Set<string>;
  recipes?: Recipes;
}

export class Estimator {
  readonly index: DatasetIndex;
  /** Whether any answer so far has rested on the caller's own records. */
  hasUsedOwn = false;
  readonly source: DataSource;
  /** The caller's own measurements. */
  readonly own: Dataset;
  readonly #replaced: Replaced[] = [];
  /** A series informs those of other machines in its core, so own data is in a core only with the machines that it is for. */
  readonly #engines = new Map<string, Engine>();
  readonly #loads = new Map<string, Promise<Configuration[]>>();
  readonly #orders = new Map<string, readonly ConfigurationSummary[]>();
  #summaries?: Map<string, ConfigurationSummary>;
  #recipes?: Recipes;
  #withoutOwn?: Estimator;

  /** `records` are the caller's own, already validated. They count as later than the source's. */
  constructor(source: DataSource, records: BenchRecord[] = []) {
    this.own = source.own ?? buildDataset(records, undefined, (one) => this.#replaced.push(one));
    this.index = withOwn(source.index, this.own);
    this.source = source;
  }

  /** For what serves every machine, and so must not move with the caller's data. */
  get withoutOwn(): Estimator {
    if (this.own.configurations.length === 0) return this;
    this.#withoutOwn ??= new Estimator({ ...this.source, own: undefined });
    return this.#withoutOwn;
  }

  /** The index of a core for some of the caller's machines. It lacks their others, of which there may be thousands. */
  #indexFor(machines: string[]): DatasetIndex {
    if (machines.length === 0) return this.index;
    const { index, configurations } = this.own;
    const own = datasetOf(
      configurations.filter(({ machine }) => machines.includes(machine)),
      index.machines.filter(({ id }) => machines.includes(id)),
    );
    return withOwn(this.source.index, own);
  }

  #engine(ownMachines: string[] = []): Engine {
    const engine = this.#engines.get(ownMachines.join()) ?? {
      core: new Core(JSON.stringify(this.#indexFor(ownMachines))),
      loaded: new Set<string>(),
    };
    this.#engines.set(ownMachines.join(), engine);
    return engine;
  }

  /** The source's configurations of a library, or of one part of it, loaded on first use. */
  async #shipped(library: string, only?: string): Promise<Configuration[]> {
    const listed = this.source.index.configurations.filter((one) => one.library === library);
    const parts = only ? [only] : [...new Set(listed.map(({ part }) => part))];
    return sort((await Promise.all(parts.map((part) => this.#read(part)))).flat(), keyOf);
  }

  #read(part: string): Promise<Configuration[]> {
    const known = this.#loads.get(part);
    if (known) return known;
    const loading = this.source.read(part);
    this.#loads.set(part, loading);
    // A failed download can be tried again.
    loading.catch(() => this.#loads.delete(part));
    return loading;
  }

  /** A library's configurations, the caller's own among them. */
  async configurations(library: string): Promise<Configuration[]> {
    const own = this.own.configurations.filter((one) => one.library === library);
    return mergeConfigurations([...(await this.#shipped(library)), ...own]);
  }

  /** The core that can price these configurations. Own series may be of any version, and need the whole library. */
  async #prepared(wanted: ConfigurationSummary[]): Promise<Core> {
    const ownOf = (library: string, machines: string[]) =>
      this.own.configurations.filter(
        (one) => one.library === library && machines.includes(one.machine),
      );
    const owners = wanted.filter(({ library, machine }) => ownOf(library, [machine]).length > 0);
    const machines = sort(new Set(owners.map(({ machine }) => machine)));
    const engine = this.#engine(machines);
    for (const { library, part } of wanted) {
      const own = ownOf(library, machines);
      const only = own.length > 0 ? undefined : part;
      const shipped = engine.loaded.has(only ?? library) ? [] : await this.#shipped(library, only);
      // Another question may have loaded it meanwhile.
      if (engine.loaded.has(only ?? library)) continue;
      const all = mergeConfigurations([...shipped, ...own], (one) => this.#replaced.push(one));
      engine.core.load(JSON.stringify(all));
      engine.loaded.add(only ?? library);
    }
    return this.#coreOf(engine);
  }

  #summaryOf(id: ConfigurationId): ConfigurationSummary {
    this.#summaries ??= new Map(this.index.configurations.map((one) => [keyOf(one), one]));
    return this.#summaries.get(keyOf(id)) as ConfigurationSummary;
  }

  #coreOf(engine: Engine): Core {
    if (this.#recipes !== engine.recipes)
      engine.core.loadRecipes(JSON.stringify(this.#recipes?.book));
    engine.recipes = this.#recipes;
    return engine.core;
  }

  /** The configurations that fit a selection, the usual default first. There is at least one. */
  candidates({ curve, library, machine }: Selection): ConfigurationSummary[] | Refused {
    const found: ConfigurationId[] | Refused = JSON.parse(
      this.#engine().core.candidates(JSON.stringify({ curve, library, machine })),
    );
    if (isRefused(found)) return found;
    const summaries = found.map((id) => this.#summaryOf(id));
    return checkedFirst(summaries, this.source.index);
  }

  /** The candidates as a formula with these recipes tries them. Sorting all costs more than an estimate. */
  #inOrder(selection: Selection, homes: Home[]): readonly ConfigurationSummary[] | Refused {
    const { curve, library, machine } = selection;
    const key = JSON.stringify([curve, library, machine, homes.map(({ recipe }) => recipe)]);
    const known = this.#orders.get(key);
    if (known) return known;
    const found = this.candidates(selection);
    if (isRefused(found)) return found;
    const order = checkedFirst(ranked(found, homes), this.source.index);
    this.#orders.set(key, order);
    return order;
  }

  /** What a selection means for no formula in particular. */
  select(selection: Selection): ConfigurationId | Refused {
    const found = this.candidates(selection);
    return isRefused(found) ? found : idOf(found[0] as ConfigurationSummary);
  }

  /** What a query is priced on, or would be if its formula were right. */
  async resolve(query: Query, variable?: string): Promise<ConfigurationId | Refused> {
    const answer = await (variable
      ? this.sweep(query, variable, [TYPICAL_SIZE])
      : this.estimate(query));
    if (!isRefused(answer)) return answer.configuration;
    const found = this.#inOrder(query, await this.homes(query));
    return isRefused(found) ? found : idOf(found[0] as ConfigurationSummary);
  }

  /** A formula's lines and names. `variable` is one that will be given its values. */
  outline(query: Query, variable = ""): Outline | Refused {
    return JSON.parse(Core.outline(toJson(query), variable));
  }

  /** The provers whose recipes have these names. It loads the recipes, if there is any name. */
  async #homes(names: string[]): Promise<Home[]> {
    if (names.length === 0) return [];
    this.#recipes = this.source.recipes ?? (await loadRecipes(names));
    return homesOf(this.#recipes, names);
  }

  /** The provers whose recipes have a say in a query's configuration. */
  homes(query: Query, variable = ""): Promise<Home[]> {
    const outline = this.outline(query, variable);
    return this.#homes(isRefused(outline) ? [] : outline.needs_unmoved);
  }

  /** A query's own configuration, and every other that its calls of `on` can lead to. */
  reachable(query: Query): ConfigurationSummary[] {
    const found: ConfigurationId[] | Refused = JSON.parse(
      this.#engine().core.reachable(toJson(query)),
    );
    return isRefused(found) ? [] : found.map((id) => this.#summaryOf(id));
  }

  /** The answer on the first configuration that has one, or else the first refusal that another curve or library would not mend. */
  async #answer<Answer extends Estimate | Sweep>(
    query: Query,
    variable: string,
    ask: (core: Core, json: string) => string,
  ): Promise<Answer | Refused> {
    const outline = this.outline(query, variable);
    if (isRefused(outline)) return outline;
    // A line has the same figure whether it is asked for alone or with the others.
    const isLine = outline.lines.some(({ name }) => name === query.line);
    if (isLine && !(query.curve && query.library && query.machine)) {
      const whole = await this.#answer<Answer>({ ...query, line: undefined }, variable, ask);
      if (!isRefused(whole) && !failureOf(whole))
        return this.#answer({ ...query, ...whole.configuration }, variable, ask);
    }
    const homes = await this.#homes(outline.needs);
    const candidates = this.#inOrder(query, await this.#homes(outline.needs_unmoved));
    if (isRefused(candidates)) return candidates;
    let [left, first] = [candidates, undefined as Answer | Refused | undefined];
    let furthest: typeof first;
    let bound: typeof first;
    for (let on = left[0]; on; on = left[0]) {
      const asked = { ...query, ...idOf(on) };
      const core = await this.#prepared(
        outline.has_on || query.given ? this.reachable(asked) : [on],
      );
      const answer: Answer | Refused = JSON.parse(ask(core, toJson(asked)));
      const [failure, earlier] = [failureOf(answer), first && failureOf(first)];
      if (!failure && !isRefused(answer)) {
        const used = pricedOn(answer).map((id) => this.#summaryOf(id));
        if (used.some(({ own }) => own)) this.hasUsedOwn = true;
        const notes = [
          ...(earlier ? [otherDefaultNote(earlier, on)] : []),
          ...givenNotes(query, on),
          ...answer.notes,
          ...unequalThreadsNotes(this.index, pricedOn(answer, query.threads)),
          ...homes.flatMap((home) => awayNotes(home, used)),
          ...ownNotes(
            used.flatMap(({ own = [] }) => own),
            used.every(({ own, self_reported }) => !own || self_reported),
            this.#replaced.filter((one) => used.some((other) => keyOf(one) === keyOf(other))),
          ),
        ];
        const noted = { ...answer, notes, warnings: notes.map(({ message }) => message) };
        if (!isTimeBound(answer)) return noted;
        // A recipe gives a lower bound where it lacks an operation, which another machine may have.
        bound ??= noted;
        left = left.filter((other) => mayComplete(on, other));
        continue;
      }
      first ??= answer;
      if (!lacksArithmetic(failure as Refusal)) furthest ??= answer;
      const reachable = outline.has_on ? this.index.configurations : [];
      left = left.filter((other) => mayEscape(failure as Refusal, on, other, reachable));
    }
    return (bound ?? furthest ?? first) as Answer | Refused;
  }

  estimate(query: Query): Promise<Estimate | Refused> {
    return this.#answer(query, "", (core, json) => core.estimate(json));
  }

  /** The results of the lines that can be priced, in a formula where others cannot. */
  async lineResults(query: Query): Promise<Estimate["results"]> {
    const outline = this.outline(query);
    if (isRefused(outline)) return [];
    await this.#homes(outline.needs);
    const core = await this.#prepared(this.reachable(query));
    const results: Estimate["results"] | Refused = JSON.parse(core.lineResults(toJson(query)));
    return isRefused(results) ? [] : results;
  }

  sweep(query: Query, variable: string, values: number[]): Promise<Sweep | Refused> {
    return this.#answer(query, variable, (core, json) =>
      core.sweep(json, variable, Float64Array.from(values)),
    );
  }

  /** The series that its answers so far have rested on. */
  used(): [on: ConfigurationId, operation: string, threads: number | null][] {
    return [...this.#engines.values()].flatMap(({ core }) => JSON.parse(core.used()));
  }

  /** Frees the WASM memory now, for callers that make many estimators. */
  close(): void {
    for (const { core } of this.#engines.values()) core.free();
    this.#withoutOwn?.close();
  }

  definitions(): Promise<Definition[]> {
    return loadDefinitions();
  }
}
