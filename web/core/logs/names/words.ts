// The operation that some words name, in any order and spelling: `g1_add_assign_mixed`, "G2 MSM".
import { findLibrary } from "../../catalog/catalog.ts";
import { remembering } from "../parsing/remembering.ts";
import { nsPer } from "../parsing/units.ts";
import { withoutCurves } from "./curves.ts";
import { loggedOperation } from "./operations.ts";

/** What an operation works in, as the ids end. `other` is one with no such ids, or two at once. */
export type Structure = "G1" | "G2" | "ff" | "fq" | "other";

const STRUCTURES: [RegExp, Structure][] = [
  [/\bg1\b/, "G1"],
  [/\bg2\b/, "G2"],
  [/\b(?:fr|ff|scalar fields?)\b/, "ff"],
  [/\b(?:fq|base fields?)\b/, "fq"],
  [/\b(?:fp\d*|fq\d+|gt|ext|extension|ifft|coset)\b/, "other"],
];

const VERBS = Object.entries({
  add: "(?:point)?add(?:ition)?",
  mixed_add: "mixedadd(?:ition)?|addmixed",
  sub: "sub(?:traction)?",
  neg: "neg(?:ate|ation)?",
  double: "(?:point)?(?:double|doubling|dbl)",
  mul: "mul(?:t|tiply|tiplication)?",
  scalar_mul: "scalarmul(?:t|tiplication)?",
  square: "square|squaring|sqr",
  invert: "inv(?:ert|erse|ersion)?",
  sqrt: "sqrt|squareroot",
  msm: "(?:variablebase)?(?:msm|multiexp(?:onentiation)?|multiscalarmul(?:t|tiplication)?)",
  hash_to: "hashto(?:curve)?",
  subgroup_check: "subgroupcheck",
  pairing: "pairingfull",
  miller_loop: "pairingmillerloop",
  final_exp: "pairingfinalexp(?:onentiation)?",
}).map(([verb, spellings]) => ({ verb, pattern: new RegExp(`^(?:${spellings})$`) }));

/** These are of a group, which is G1 unless another is named. */
const IN_G1 = ["scalar_mul", "msm", "hash_to", "mixed_add", "subgroup_check"];
/** These mean the same under any heading. */
const STANDS_ALONE = /^(?:pairing|miller_loop|final_exp|msm_Gt|poseidon2|\w+_bytes)$/;
const FILLER =
  /^(?:bench(?:es|marks?)?|results?|performance|tim(?:es?|ings?)|on|in|of|for|over|with|the|assign|projective)$/;

export const wordsOf = (text: string): string[] =>
  text
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .match(/[\p{L}\d]+/gu) ?? [];

const MAY_HAVE_STRUCTURE = /g[12t]|f[rfqp]|field|ext|coset/i;

function structuresIn(text: string): Structure[] {
  if (!MAY_HAVE_STRUCTURE.test(text)) return [];
  const words = wordsOf(text).join(" ");
  return STRUCTURES.filter(([pattern]) => pattern.test(words)).map(([, structure]) => structure);
}

/** That of the innermost text which names any. They are outermost first. */
export function structureUnder(texts: readonly string[]): Structure | undefined {
  const [structure, other] = texts.map(structuresIn).findLast(({ length }) => length > 0) ?? [];
  return other ? "other" : structure;
}

function inStructure(verb: string, structure: Structure | undefined): string | undefined {
  const isGroup = structure === "G1" || structure === "G2";
  if (IN_G1.includes(verb) && structure !== "other")
    return loggedOperation(`${verb.replace("scalar_", "")}_${isGroup ? structure : "G1"}`);
  return structure && loggedOperation(`${verb}_${structure}`);
}

function operationOf(text: string, context?: Structure): string | undefined {
  const all = wordsOf(text);
  const words = all.filter((word) => !FILLER.test(word)).join(" ");
  const [own, second] = structuresIn(words);
  const exact = loggedOperation(text) ?? loggedOperation(words);
  if ((own && exact) || STANDS_ALONE.test(exact ?? "")) return exact;
  if (second || own === "other") return undefined;

  const bare = STRUCTURES.reduce(
    (rest, [pattern]) => rest.replace(new RegExp(pattern, "g"), ""),
    words,
  );
  // `scalar_add` and `scalar_mul_assign` are of scalars, and `scalar_mul` of a point.
  const isInPlace = all.includes("assign") && !(own ?? context)?.startsWith("G");
  const scalar = own === "ff" || isInPlace ? "scalar " : "scalar (?!mul)";
  const rest = bare.trim().replace(new RegExp(`^(?:field |${scalar})`), "");
  const isOfField = rest !== bare.trim();
  const structure = own ?? (isOfField && context !== "fq" && context !== "other" ? "ff" : context);
  const { verb } = VERBS.find(({ pattern }) => pattern.test(rest.replaceAll(" ", ""))) ?? {};
  if (verb && STANDS_ALONE.test(verb)) return verb;
  const placed = verb && inStructure(verb, structure);
  const fits = !structure || structure === (/G[12]$/.exec(exact ?? "")?.[0] ?? "ff");
  return placed || (fits ? exact : undefined);
}

/** No operation has a number in its name but these. */
const HAS_OTHER_NUMBER = /(?<!g|poseidon|sha|blake|\d)\d/i;
const remembered = remembering((key) => {
  const [context, text = ""] = key.split("\n");
  return operationOf(text, (context || undefined) as Structure | undefined);
});

/** `context` counts only where the words name no structure themselves. */
export const operationIn = (text: string, context?: Structure): string | undefined =>
  HAS_OTHER_NUMBER.test(text) ? undefined : remembered(`${context ?? ""}\n${text}`);

export const libraryIn = (text: string): string | undefined =>
  [text, ...text.split(/[\s,()/]+/)].map((word) => findLibrary(word)?.id).find(Boolean);

/** A heading can also name a curve and a library: "MSM on BN254 (arkworks)". */
export const operationOfHeading = (heading: string, context?: Structure): string | undefined =>
  operationIn(
    withoutCurves(heading)
      .split(/[\s,()]+/)
      .filter((word) => !findLibrary(word) && !nsPer(word))
      .join(" "),
    context,
  );
