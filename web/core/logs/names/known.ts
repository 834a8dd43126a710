// What a benchmark's name means. A name that could mean two things is left for the user.
import { findLibrary } from "../../catalog/catalog.ts";
import type { Entry } from "../parsing/types.ts";
import { curveIn, curveOfScope, curveUnder } from "./curves.ts";
import { type Known, LIBRARY_RULES } from "./libraries.ts";
import { LOGGED_OPERATIONS, loggedOperation } from "./operations.ts";
import { ownName, threadsIn, trailingSize } from "./sizes.ts";
import { operationIn, operationOfHeading, structureUnder } from "./words.ts";

/** A group of this name changes what `fft` or `msm` means. */
const OTHER_KIND = /(?<![a-z])(?:base|ext\w*|inverse)(?![a-z])/i;

/** `curve/operation/size`, in any spelling, under any group's name. */
function byWords(name: string, context: readonly string[]): Known {
  const { rest, ...sized } = trailingSize(name);
  const parts = rest
    .split(/\/|::| > /)
    .filter((part) => /[a-z\d]/i.test(part))
    .map((part) => (/^scalars?$/i.test(part) ? "fr" : part));
  for (const length of [2, 1]) {
    const groups = parts.slice(0, -length);
    if (structureUnder(groups) === "other" || groups.some((one) => OTHER_KIND.test(one))) continue;
    const structure = structureUnder([...context, ...groups]);
    const operation = operationIn(parts.slice(-length).join(" "), structure);
    if (!operation) continue;
    const library = groups.map((group) => findLibrary(group)?.id).find(Boolean);
    const [first = ""] = groups;
    const group = library || structureUnder([first]) ? undefined : groups[0];
    return { operation, library, group, ...sized };
  }
  return {};
}

function byLibrary(name: string, scope: string): Known | undefined {
  for (const [library, rules] of LIBRARY_RULES) {
    for (const [pattern, meaning] of rules) {
      const match = pattern.exec(name);
      const found = match && meaning(match, scope);
      if (!found) continue;
      const operation = loggedOperation(found.operation ?? "");
      return { ...found, operation, library, isSizeExplicit: true };
    }
  }
  return undefined;
}

function byName(entry: Entry): Known {
  const { scope = "", headings = [], stated, statedSize } = entry;
  const context = stated ? headings : [...headings, scope];
  if (statedSize !== undefined) {
    const written = stated?.operation ?? "";
    const { operation, size } = byWords(written, context);
    // With a number of its own beside the table's, it has two sizes.
    const named = size === undefined ? operation : undefined;
    return { operation: named ?? operationOfHeading(written, structureUnder(context)) };
  }
  const name = ownName(entry);
  const known = byLibrary(name, scope) ?? byWords(name, context);
  // Elsewhere than in divan, it can be a count of threads or a hash's width.
  if (known.operation && entry.copies === undefined && /\/t=\d+/.test(entry.name))
    return { reason: "its t= could change what is timed: map it to say what it is" };
  return scope.includes("gnark-crypto") ? { library: "gnark_crypto", ...known } : known;
}

/** What an entry says besides its operation and size, whoever names those. */
export function circumstances(entry: Entry): Pick<Known, "curve" | "threads"> {
  const { name, scope, headings, stated, copies } = entry;
  return {
    curve: stated?.curve ?? curveIn(name) ?? curveOfScope(scope) ?? curveUnder(headings),
    threads: copies === undefined ? threadsIn(name) : undefined,
  };
}

/** Whether a name could mean anything. It spares the rules most of a log with a million other names. */
const PROMISING = new RegExp(
  [
    "Element|Jac|E12|Exp| for ",
    ...LOGGED_OPERATIONS.flatMap(({ id, aliases }) => [id, ...aliases]).map((name) =>
      name.slice(0, 3).replace("_", ""),
    ),
  ].join("|"),
  "i",
);
const UNKNOWN: Known = {};
const OF_CIRCUIT: Known = { reason: "its size is that of a circuit, and not of one operation" };
const MAX_REMEMBERED = 10_000;

function meaningOf(entry: Entry): Known {
  const known = byName(entry);
  if (!known.operation) return known;
  const { curve = known.curve, threads = known.threads } = circumstances(entry);
  const library =
    entry.stated?.library ?? known.library ?? findLibrary(entry.headings?.at(-1) ?? "")?.id;
  return { ...known, curve, threads, library };
}

/** Returns the function that says what an entry's name means. It remembers names, since logs repeat them. */
export function nameReader(): (entry: Entry) => Known {
  const remembered = new Map<string, Known>();
  return (entry) => {
    const { name, stated, statedSize, scope = "", headings = [], copies } = entry;
    if (stated?.isOfCircuit) return OF_CIRCUIT;
    if (!PROMISING.test(name)) return UNKNOWN;
    const place = stated || copies ? [stated?.curve, stated?.library, copies].join() : "";
    const key = `${scope}\n${headings.length > 0 ? headings.join("\n") : ""}\n${place}\n${name}`;
    const known = remembered.get(key) ?? meaningOf(entry);
    if (remembered.size < MAX_REMEMBERED) remembered.set(key, known);
    if (statedSize === undefined) return known;
    // zkalc's `msm_ff` is stored at size 1, which is not its number of terms.
    const size = stated?.operation === "msm_ff" && statedSize === 1 ? undefined : statedSize;
    return { ...known, size, isSizeExplicit: !stated?.hasBareSizes };
  };
}
