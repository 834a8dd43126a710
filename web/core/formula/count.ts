// A formula's operations, counted in its variables by the WASM module of wasm/count. The host
// instantiates that first: see web/node/host.ts and web/pages/calculator/Counts.tsx.
import { count } from "#generated/count/index.js";
import { InputError } from "../base/errors.ts";
import type {
  ConfigurationId,
  CountQuery,
  LineCount,
  Measured,
  Query,
  Refusal,
} from "../base/types.ts";
import { keyOf } from "../dataset/merge.ts";
import { latexText } from "../export/latex.ts";
import { type Estimator, isRefused, toJson } from "./estimator.ts";
import { type Lines, lineQueries, MOST_LINES } from "./lines.ts";
import { loadRecipes } from "./recipes.ts";

export interface Count extends LineCount {
  /** Its definitions and conditions in one phrase, such as `n a power of 2 and one core`. */
  holdsFor: string;
}

export interface Counted {
  configuration: ConfigurationId;
  counts: Count[];
}

/**
 * The values that are tried for undefined names until the formula can be priced: one for the main
 * variable, and one for any other. The large ones suit sizes, and the small ones exponents and degrees.
 */
const TYPICAL_VALUES = [
  [2 ** 20, 2 ** 10],
  [2 ** 20, 16],
  [16, 16],
] as const;

const AND = new Intl.ListFormat("en-GB");

/** The undefined name that a refusal is about, unless that is called or looks like a slip. */
function undefinedVariable(formula: string, { kind, subject, suggestion, span }: Refusal) {
  const isCalled = !span || /^\s*\(/.test(formula.slice(span.end));
  return kind === "unknown_name" && !suggestion && !isCalled ? subject : undefined;
}

/** Where a query is priced, and the values that its undefined names take for that. */
async function priceable(
  estimator: Estimator,
  query: Query,
  variable: string,
): Promise<Pick<CountQuery, "configuration" | "values">> {
  const outline = estimator.outline(query);
  if (isRefused(outline)) throw InputError.of(outline.error);
  const hasValue = outline.defines.includes(variable) || Object.hasOwn(query.set ?? {}, variable);
  const names = hasValue ? [] : [variable];
  let [first, unknown]: (Refusal | undefined)[] = [];
  for (const [main, other] of TYPICAL_VALUES)
    for (;;) {
      const values = names.map((name) => [name, name === variable ? main : other] as const);
      const set = Object.fromEntries(values.map(([name, value]) => [name, String(value)]));
      const answer = await estimator.estimate({ ...query, set: { ...query.set, ...set } });
      if (!isRefused(answer))
        return { configuration: answer.configuration, values: Object.fromEntries(values) };
      const name = undefinedVariable(query.formula, answer.error);
      if (name === undefined || names.includes(name)) {
        // A number where a cost belongs was more likely meant as an operation.
        first ??= (answer.error.kind === "units" && unknown) || answer.error;
        break;
      }
      unknown = answer.error;
      names.push(name);
    }
  throw InputError.of(first as Refusal);
}

async function measuredOn(estimator: Estimator, id: ConfigurationId): Promise<Measured> {
  const { curve, library, machine } = id;
  const found = (await estimator.configurations(library)).find((one) => keyOf(one) === keyOf(id));
  return {
    configuration: { curve, library, machine },
    series: (found?.series ?? []).map(({ operation, threads }) => [operation, threads ?? null]),
  };
}

/** The definitions of a count's abbreviations, and then its conditions. */
export const provisos = ({ definitions, conditions }: LineCount) => [...definitions, ...conditions];

function holdsFor(line: LineCount): string {
  const listed = AND.format(provisos(line).map(({ text }) => text));
  return listed || `any ${AND.format(line.variables) || "configuration"}`;
}

/**
 * Without `names`, every line that is a cost is counted. An empty name is the query's own result.
 * `variable` need not be defined.
 */
export async function countLines(
  estimator: Estimator,
  query: Query,
  { names, variable }: Lines,
): Promise<Counted> {
  if (names.length > MOST_LINES)
    throw new InputError("limit", `At most ${MOST_LINES} lines can be counted at once.`);
  const whole = { ...query, line: undefined };
  const lines = lineQueries(estimator, query, names, variable).map(({ line }) => line ?? "");
  // One configuration must price every line, as it does a block of them all.
  const isWhole = lines.length === 0 || lines.includes("");
  const all = isWhole ? whole : { ...whole, line: lines[1] ? `{${lines.join(";")}}` : lines[0] };
  const { configuration, values } = await priceable(estimator, all, variable);
  const reachable = estimator.reachable({ ...all, ...configuration });
  const measured = await Promise.all(reachable.map((id) => measuredOn(estimator, id)));
  const question: CountQuery = { query: whole, lines, variable, values, configuration, measured };
  // Pricing has loaded the recipes that the formula names.
  const { book } = estimator.source.recipes ?? (await loadRecipes([]));
  const answer: LineCount[] | Refusal = JSON.parse(
    count(toJson(question), JSON.stringify(book), JSON.stringify(estimator.index)),
  );
  if (!Array.isArray(answer)) throw InputError.of(answer);
  const counts = answer.map((line, i) => ({
    ...line,
    name: names.length > 0 ? names[i] || (query.line ?? "") : line.name,
    holdsFor: holdsFor(line),
  }));
  return { configuration, counts };
}

/** A line for each, with its conditions in a comment. */
export const countsText = (counts: Count[]): string =>
  counts
    .map((line) => {
      const comment = provisos(line).length > 0 ? ` # for ${line.holdsFor}` : "";
      return `${line.name && `${line.name} = `}${line.text}${comment}`;
    })
    .join("\n");

/** A paragraph for each, in mathematics that can break between terms. */
export const countsLatex = (counts: Count[]): string =>
  counts
    .map((line) => {
      const listed = AND.format(provisos(line).map(({ latex }) => `$${latex}$`));
      const label = line.name && `${latexText(line.name)}: `;
      return `{\\raggedright ${label}$${line.latex}$${listed && `, for ${listed}`}.\\par}\n`;
    })
    .join("\n");
