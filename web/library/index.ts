// `import { estimate } from "zkgauge"`, for Node and browsers. It reads no file and makes no request:
// the dataset and the WASM are among its own modules, and each loads when it is first needed.
import initEstimator from "#generated/estimator/index.js";
import { InputError, refusalOf } from "../core/base/errors.ts";
import type {
  BenchRecord,
  Circuit,
  Configuration,
  ConfigurationSummary,
  Cost,
  CostQuery,
  DatasetIndex,
  Estimate,
  Judgement,
  Needs,
  Query,
} from "../core/base/types.ts";
import type { Evidence } from "../core/cost/setting.ts";
import { notingUnused } from "../core/dataset/unused.ts";
import { type DataSource, Estimator, isRefused } from "../core/formula/estimator.ts";
import { ZkgaugeError } from "./error.ts";

export type {
  Amount,
  Basis,
  BenchRecord,
  Circuit,
  ConfigurationSummary,
  Cost,
  Estimate,
  Judgement,
  Needs,
  Note,
  Query,
  Term,
} from "../core/base/types.ts";
export { ZkgaugeError };

export interface Options extends Omit<Query, "formula"> {
  /**
   * Your own measurements, as records or their JSON. If they are of one machine, it is the default.
   * An answer that does not rest on them has an `unused_data` note.
   */
  records?: (BenchRecord | string)[];
}

export interface CostOptions extends Omit<CostQuery, "circuit">, Pick<Options, "records"> {}

export interface CostQuestion extends CostOptions {
  /** A shape, a size such as `1.2M`, or the id of a well-known circuit. A `statement` needs none. */
  circuit?: Circuit | string;
}

const FILES = import.meta.glob(
  ["../../dist/site/data/{index,provers}.json", "../../dist/site/data/libraries/*.json"],
  { import: "default" },
);
const read = <T>(path?: string) => FILES[`../../dist/site/data/${path}`]?.() as Promise<T>;

let shipped: Promise<{ source: DataSource; estimator: Estimator }> | undefined;

async function load(): NonNullable<typeof shipped> {
  const [index] = await Promise.all([read<DatasetIndex>("index.json"), initEstimator()]);
  const source = { index, read: (part: string) => read<Configuration[]>(index.files[part]) };
  return { source, estimator: new Estimator(source) };
}

interface Own {
  records: BenchRecord[];
  machine?: string;
}

async function using<T>(
  given: Options["records"],
  use: (estimator: Estimator, own: Own) => T | Promise<T>,
): Promise<T> {
  shipped ??= load();
  const { source, estimator } = await shipped;
  let extended: Estimator | undefined;
  try {
    if (given && !Array.isArray(given))
      throw new InputError(
        "arguments",
        "`records` is an array of records, even where there is one.",
      );
    if (!given?.length) return await use(estimator, { records: [] });
    const own = await (await import("./records.ts")).checked(given);
    extended = new Estimator(source, own.records);
    return await use(extended, own);
  } catch (error) {
    throw error instanceof InputError ? new ZkgaugeError(error.refusal) : error;
  } finally {
    extended?.close();
  }
}

function aboutProvers<T>(
  { records, ...question }: CostQuestion,
  ask: (
    provers: typeof import("./provers.ts"),
    evidence: Evidence,
    question: object,
    own: BenchRecord[],
  ) => Promise<T>,
): Promise<T> {
  return using(records, async (estimator, own) => {
    const [provers, runs] = await Promise.all([
      import("./provers.ts"),
      read<BenchRecord[]>("provers.json"),
    ]);
    const evidence = await provers.evidenceOf(estimator, runs, own.records);
    return ask(
      provers,
      evidence,
      { ...question, machine: question.machine ?? own.machine },
      own.records,
    );
  });
}

/** Prices a formula, as `zkgauge estimate --json` does. Rejects with a {@link ZkgaugeError}. */
export async function estimate(
  formula: string | (Options & { formula: string }),
  options: Options = {},
): Promise<Estimate> {
  const { records, ...query } =
    typeof formula === "string" ? { ...options, formula } : { ...options, ...formula };
  const answer = await using(records, async (estimator, own) => {
    const found = await estimator.estimate({ ...query, machine: query.machine ?? own.machine });
    return isRefused(found) ? found : notingUnused(found, own.records);
  });
  if (isRefused(answer)) throw new ZkgaugeError(answer.error);
  return answer;
}

/** Every curve, library and machine that has measurements, with its operations. */
export function list({ records }: Pick<Options, "records"> = {}): Promise<ConfigurationSummary[]> {
  return using(records, ({ index }) => structuredClone(index.configurations));
}

/** What one prover takes for one circuit on one machine. A figure that cannot be had is absent, with a note. */
export function cost(
  prover: string,
  circuit: Circuit | string,
  machine?: string,
  options?: CostOptions,
): Promise<Cost>;
export function cost(question: CostQuestion & { prover: string }): Promise<Cost>;
export function cost(
  prover: string | CostQuestion,
  circuit?: Circuit | string,
  machine?: string,
  options: CostOptions = {},
): Promise<Cost> {
  const question =
    typeof prover === "string"
      ? { ...options, prover, circuit: circuit as Circuit, machine: machine ?? options.machine }
      : prover;
  return aboutProvers(question, (provers, ...asked) => provers.one(...asked));
}

/** A cost for every prover and machine that is not given, as `zkgauge cost --json` prints. */
export function costs(question: CostQuestion): Promise<{ circuit?: Circuit; rows: Cost[] }> {
  return aboutProvers(question, (provers, ...asked) => provers.all(...asked));
}

/** The same, held against needs and best first, as `zkgauge choose --json` prints. */
export function choose(
  question: CostQuestion,
  needs: Needs = {},
): Promise<{ rows: (Cost & Judgement)[] }> {
  return aboutProvers(question, (provers, ...asked) => provers.best(...asked, needs));
}

export interface CircuitFile {
  name: string;
  /** From a file input, or from `openAsBlob` of `node:fs`. */
  blob: Blob;
}

export interface ReadCircuitOptions {
  /** The gates that Barretenberg makes of a Noir program's ACIR. Without it, such a program is refused. */
  countGates?(acir: Uint8Array): Promise<number>;
}

/** The shape in the files that `zkgauge cost` takes, with what each was read as. */
export async function readCircuit(
  files: (File | CircuitFile)[],
  options: ReadCircuitOptions = {},
): Promise<{ circuit: Circuit; notes: string[] }> {
  const [{ readCircuitFrom }, { blobSource }] = await Promise.all([
    import("../core/compiled/combine.ts"),
    import("../core/compiled/source.ts"),
  ]);
  const sources = files.map((file) => blobSource(file.name, "blob" in file ? file.blob : file));
  return readCircuitFrom(sources, options).catch((error) => {
    throw new ZkgaugeError(refusalOf(error));
  });
}
