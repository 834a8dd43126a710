// Completes the formula's own names, and finds an operation or a recipe by its name or by ordinary words.
import type { CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import type { ConfigurationId, Definition } from "../../core/base/types.ts";
import type { Estimator } from "../../core/formula/estimator.ts";
import { readablePart } from "../../core/formula/notebook.ts";
import { searchAmong } from "../../core/formula/words.ts";

const MOST_OFFERED = 20;
const KEYWORDS = ["if", "then", "else", "and", "or"];

/** The word before the cursor, with up to four ordinary words before it, as in "multi-scalar mul". */
const PHRASE = /(?:\b[a-z][a-z\d]+[ -](?:a )?){0,4}[\p{L}_][\p{L}\d_]*/iu;

let prepared: ((words: string) => Definition[]) | undefined;

async function loadSearch(estimator: Estimator) {
  prepared ??= searchAmong(await estimator.definitions());
  return prepared;
}

/**
 * The first unfinished name needs every recipe and every description. Asking for one as the editor takes the focus
 * keeps that work out of a keystroke. If it fails, the keystroke tries again and says why.
 */
export function prepareForTyping(estimator: Estimator, on?: ConfigurationId): void {
  Promise.allSettled([estimator.estimate({ ...on, formula: "unfinished" }), loadSearch(estimator)]);
}

export async function complete(
  estimator: Estimator,
  context: CompletionContext,
): Promise<CompletionResult | null> {
  const phrase = context.matchBefore(PHRASE)?.text ?? "";
  const words = phrase.split(/[ -]/);
  const last = words.at(-1) ?? "";
  // One letter is nearly always a variable.
  if (context.matchBefore(/#.*/) || (!context.explicit && last.length < 2)) return null;
  const search = await loadSearch(estimator);
  const { defines } = readablePart(estimator, context.state.doc.toString());
  const own = defines.filter(
    (name) => name !== last && name.toLowerCase().startsWith(last.toLowerCase()),
  );

  // The longest phrase that finds anything is replaced, but never a name of the formula's own or a keyword.
  const isCode = (word: string) => defines.includes(word) || KEYWORDS.includes(word);
  const first = own.length > 0 ? words.length - 1 : words.slice(0, -1).findLastIndex(isCode) + 1;
  const phrases = words.map((_, i) => words.slice(i).join(" ")).slice(first);
  const typed = phrases.find((one) => search(one).length) ?? last;
  return {
    from: context.pos - typed.length,
    filter: false,
    options: [
      ...own.map((label) => ({ label, detail: "from this formula" })),
      ...search(typed)
        .slice(0, MOST_OFFERED)
        .map(({ name, signature, description }) => ({
          label: name,
          detail: description,
          info: `${signature}\n${description}`,
        })),
    ],
  };
}
