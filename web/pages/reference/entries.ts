// Everything that a formula can contain, in sections, each entry with a formula that the calculator prices.
import { group } from "d3-array";
import type { DatasetIndex, Definition, Operation } from "../../core/base/types.ts";
import { findOperation } from "../../core/catalog/catalog.ts";
import { findProver } from "../../core/catalog/provers.ts";
import { searchAmong } from "../../core/formula/words.ts";
import { BUILTIN_EXAMPLES } from "./examples.ts";

export interface Entry {
  /** Its anchor. */
  name: string;
  signature: string;
  description: string;
  example: string;
  /** Other names that a formula can call it by. */
  aliases?: string[];
  /** What else its link sets. */
  settings?: Record<string, string>;
}

export interface Section {
  title: string;
  entries: Entry[];
}

const SYNTAX: [name: string, signature: string, description: string, example: string][] = [
  [
    "lines",
    "name = value",
    "A formula is lines, and its value is the last. ; also ends a line, and # starts a comment.",
    "n = 2^20; commit = msm_G1(n); 2 * commit + fft(2n)",
  ],
  [
    "numbers",
    "2^20, 1<<20, 1_048_576, 1e6",
    "Sizes as people write them. * can be left out, as in 2n.",
    "n = 1<<20; 2 msm_G1(2n)",
  ],
  [
    "units",
    "ns µs ms s min h, B kB MB GB KiB MiB GiB, gas, usd or $",
    "A unit follows its number. Times can be added and scaled, and one over another is a plain number.",
    "msm_G1(2^16) + 5 ms",
  ],
  [
    "functions",
    "f(n, columns = 1) = …",
    "Your own functions can have defaults, named arguments, recursion, and a body in braces.",
    "commit(n, columns = 1) = columns * msm_G1(n); commit(2^16, columns = 3)",
  ],
  [
    "conditions",
    "if a < b then x else y",
    "The comparisons are ==, !=, <, <=, > and >=.",
    "n = 100; if n < 8 then n * mul_G1 else msm_G1(n)",
  ],
  [
    "sigma",
    "PoK{(x): X = x*G}",
    "A sigma protocol's prover. PoK_verify is its verifier, and PoK_bytes its size. An equation can end with “in G2” or “in Gt”, and can have pairings such as e(A, B)^x.",
    "PoK{(x, r): C = x*G + r*H}",
  ],
  [
    "latex",
    "LaTeX",
    "Mathematics pasted from a paper is read, with fractions, logarithms, roots and fonts.",
    String.raw`n = 2^{20}; $2 \cdot \mathsf{MSM}(\frac{n}{2}) + n \log_2 n \cdot \mathsf{mul\_ff}$`,
  ],
];
const USUAL_ARGUMENTS: Record<string, number> = { bits: 16, degree: 2, columns: 16, blowup: 2 };

function operationEntry(
  definition: Definition,
  { id, growth, aliases, parameters = [] }: Operation,
  index: DatasetIndex,
): Entry {
  const size = id === "msm_Gt" ? "4" : "2^16";
  const others = parameters.map(({ name }) => `, ${name} = ${USUAL_ARGUMENTS[name]}`).join("");
  const isMeasured = index.configurations.some(({ operations }) => operations.includes(id));
  return {
    ...definition,
    description: `${definition.description}.${isMeasured ? "" : " No machine of this site has it, but you can import a log that does."}`,
    example: growth === "plain" ? `1000 * ${id}` : `${id}(${size}${others})`,
    aliases,
  };
}

function sectionOf({ name, file }: Definition): string {
  if (!file) return findOperation(name) ? "Operations" : "Functions";
  const [folder, id = ""] = file.split("/");
  return folder === "provers" ? `Prover: ${findProver(id)?.label ?? id}` : "Protocols and sizes";
}

function entryOf(definition: Definition, index: DatasetIndex): Entry {
  const { name, description, example } = definition;
  const operation = findOperation(name);
  if (example) return { ...definition, example };
  if (operation) return operationEntry(definition, operation, index);
  return {
    ...definition,
    description: `${description}.`,
    example: BUILTIN_EXAMPLES[name] ?? name,
    settings: name === "cost" ? { price: "1.50" } : undefined,
  };
}

export const sectionsOf = (definitions: Definition[], index: DatasetIndex): Section[] => [
  {
    title: "Syntax and units",
    entries: SYNTAX.map(([name, signature, description, example]) => ({
      name,
      signature,
      description,
      example,
    })),
  },
  ...[...group(definitions, sectionOf)].map(([title, own]) => ({
    title,
    entries: own.map((one) => entryOf(one, index)),
  })),
];

/** Prepares a search. It gives the sections with the entries that it finds, the best first. */
export function searchIn(sections: Section[]): (words: string) => Section[] {
  const search = searchAmong(
    sections.flatMap(({ title, entries }) =>
      entries.map((entry) => ({ ...entry, title, context: `${title} ${entry.signature}` })),
    ),
  );
  return (words) =>
    [...group(search(words), ({ title }) => title)].map(([title, entries]) => ({ title, entries }));
}
