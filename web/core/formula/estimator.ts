// The typed estimator. The host instantiates the WASM module first, since only it knows how to read
// a file: see web/node/host.ts and web/ui/dataset.ts.
import { sort } from "d3-array";
import { Estimator as Core } from "#generated/estimator/index.js";
import type {
  BenchRecord,
  Configuration,
  ConfigurationId,
  ConfigurationSummary,
  DatasetIndex,
  Definition,
  Estimate,
  Query,
  Refusal,
  Selection,
  Sweep,
} from "../base/types.ts";
import { buildDataset, byPart, type Dataset } from "../dataset/dataset.ts";
import { keyOf, mergeConfigurations, type Replaced } from "../dataset/merge.ts";
import { ownNotes, withOwn } from "../dataset/own.ts";
import { checkedFirst, mayEscape, otherDefaultNote, ranked } from "./defaults.ts";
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
const toJson = (query: Query): string =>
  JSON.stringify(query, (_, value) =>
    typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value,
  );

const idOf = ({ curve, library, machine }: ConfigurationId): ConfigurationId => ({
  curve,
  library,
  machine,
});

/** Why an answer has no value at all. */
export function failureOf(answer: Estimate | Sweep | Refused): Refusal | undefined {
  if ("amounts" in answer) return answer.amounts.some(Boolean) ? undefined : answer.error;
  return "error" in answer ? answer.error : undefined;
}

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
  readonly #source: DataSource;
  readonly #own: Configuration[];
  readonly #replaced: Replaced[] = [];
  /** A series informs those of other machines in its core, so each machine with own data has one. */
  readonly #engines = new Map<string | undefined, Engine>();
  readonly #loads = new Map<string, Promise<Configuration[]>>();
  readonly #orders = new Map<string, readonly ConfigurationSummary[]>();
  #summaries?: Map<string, ConfigurationSummary>;
  #recipes?: Recipes;
  #withoutOwn?: Estimator;

  /** `records` are the caller's own, already validated. They count as later than the source's. */
  constructor(source: DataSource, records: BenchRecord[] = []) {
    const own = buildDataset(records, undefined, (one) => this.#replaced.push(one));
    this.index = withOwn(source.index, own);
    this.#source = source;
    this.#own = own.configurations;
  }

  /** For what serves every machine, and so must not move with the caller's data. */
  get withoutOwn(): Estimator {
    if (this.#own.length === 0) return this;
    this.#withoutOwn ??= new Estimator(this.#source);
    return this.#withoutOwn;
  }

  #engine(ownMachine?: string): Engine {
    const engine = this.#engines.get(ownMachine) ?? {
      core: new Core(JSON.stringify(this.index)),
      loaded: new Set<string>(),
    };
    this.#engines.set(ownMachine, engine);
    return engine;
  }

  /** The source's configurations of a library, or of one part of it, loaded on first use. */
  async #shipped(library: string, only?: string): Promise<Configuration[]> {
    const listed = this.#source.index.configurations.filter((one) => one.library === library);
    const parts = only ? [only] : [...new Set(listed.map(({ part }) => part))];
    return sort((await Promise.all(parts.map((part) => this.#read(part)))).flat(), keyOf);
  }

  #read(part: string): Promise<Configuration[]> {
    const known = this.#loads.get(part);
    if (known) return known;
    const loading = this.#source.read(part);
    this.#loads.set(part, loading);
    // A failed download can be tried again.
    loading.catch(() => this.#loads.delete(part));
    return loading;
  }

  /** A library's configurations, the caller's own among them. */
  async configurations(library: string): Promise<Configuration[]> {
    const own = this.#own.filter((one) => one.library === library);
    return mergeConfigurations([...(await this.#shipped(library)), ...own]);
  }

  /** The core that can price a configuration. Own series may be of any version, and need the whole library. */
  async #prepared({ library, machine, part }: ConfigurationSummary): Promise<Core> {
    const own = this.#own.filter((one) => one.library === library && one.machine === machine);
    const engine = this.#engine(own.length > 0 ? machine : undefined);
    const only = own.length > 0 ? undefined : part;
    const shipped = engine.loaded.has(only ?? library) ? [] : await this.#shipped(library, only);
    // Another question may have loaded it meanwhile.
    if (!engine.loaded.has(only ?? library)) {
      const all = mergeConfigurations([...shipped, ...own], (one) => this.#replaced.push(one));
      engine.core.load(JSON.stringify(all));
      engine.loaded.add(only ?? library);
    }
    return this.#coreOf(engine);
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
    this.#summaries ??= new Map(this.index.configurations.map((one) => [keyOf(one), one]));
    const summaries = found.map((id) => this.#summaries?.get(keyOf(id)) as ConfigurationSummary);
    return checkedFirst(summaries, this.#source.index);
  }

  /** The candidates as a formula with these recipes tries them. Sorting all costs more than an estimate. */
  #inOrder(selection: Selection, homes: Home[]): readonly ConfigurationSummary[] | Refused {
    const { curve, library, machine } = selection;
    const key = JSON.stringify([curve, library, machine, homes.map(({ recipe }) => recipe)]);
    const known = this.#orders.get(key);
    if (known) return known;
    const found = this.candidates(selection);
    if (isRefused(found)) return found;
    const order = checkedFirst(ranked(found, homes), this.#source.index);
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

  /** The provers whose recipes a query names. It loads the recipes, if it may name any. */
  async homes(query: Query, variable = ""): Promise<Home[]> {
    const names: string[] | Refused = JSON.parse(Core.outsideNames(toJson(query), variable));
    if (isRefused(names) || names.length === 0) return [];
    this.#recipes = await loadRecipes(names);
    return homesOf(this.#recipes, names);
  }

  /** The answer on the first configuration that has one, or else the first one's refusal. */
  async #answer<Answer extends Estimate | Sweep>(
    query: Query,
    variable: string,
    ask: (core: Core, json: string) => string,
  ): Promise<Answer | Refused> {
    const homes = await this.homes(query, variable);
    const candidates = this.#inOrder(query, homes);
    // The core says which fault comes first, the formula's or the selection's.
    if (isRefused(candidates)) return JSON.parse(ask(this.#coreOf(this.#engine()), toJson(query)));
    let [left, first] = [candidates, undefined as Answer | Refused | undefined];
    for (let on = left[0]; on; on = left[0]) {
      const core = await this.#prepared(on);
      const answer: Answer | Refused = JSON.parse(ask(core, toJson({ ...query, ...idOf(on) })));
      const [failure, earlier] = [failureOf(answer), first && failureOf(first)];
      if (!failure && !isRefused(answer)) {
        if (on.own) this.hasUsedOwn = true;
        const notes = [
          ...(earlier ? [otherDefaultNote(earlier, on)] : []),
          ...answer.notes,
          ...homes.flatMap((home) => awayNotes(home, on)),
          ...ownNotes(
            on.own,
            this.#replaced.filter((one) => keyOf(one) === keyOf(on)),
          ),
        ];
        return { ...answer, notes, warnings: notes.map(({ message }) => message) };
      }
      first ??= answer;
      left = left.filter((other) => mayEscape(failure as Refusal, on, other));
    }
    return first as Answer | Refused;
  }

  estimate(query: Query): Promise<Estimate | Refused> {
    return this.#answer(query, "", (core, json) => core.estimate(json));
  }

  sweep(query: Query, variable: string, values: number[]): Promise<Sweep | Refused> {
    return this.#answer(query, variable, (core, json) =>
      core.sweep(json, variable, Float64Array.from(values)),
    );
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
