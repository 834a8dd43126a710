// Which files of recipes define a name, and which others they need.
import { Estimator as Core } from "#generated/estimator/index.js";
import { InputError } from "../base/errors.ts";
import type { Outline, RecipeBook } from "../base/types.ts";
import { plainName } from "../catalog/catalog.ts";
import { isRefused, type Refused } from "./estimator.ts";
import type { Recipes } from "./recipes.ts";

/** The files of a book, each with its outline. */
export type Outlines = Map<string, Outline>;

export function outlinesOf({ files }: RecipeBook): Outlines {
  const outlines = Object.entries(files).map(([file, formula]) => {
    const outline: Outline | Refused = JSON.parse(Core.outline(JSON.stringify({ formula }), ""));
    if (isRefused(outline)) throw new InputError("invalid", `${file}: ${outline.error.message}`);
    return [file, outline] as const;
  });
  return new Map(outlines);
}

export function filesDefining(outlines: Outlines, names: string[]): string[] {
  const wanted = new Set(names.map(plainName));
  const has = ({ defines }: Outline) => defines.some((name) => wanted.has(plainName(name)));
  return [...outlines].flatMap(([file, outline]) => (has(outline) ? file : []));
}

/** These files, and every other that they need. */
export function withNeeded(outlines: Outlines, files: string[]): Set<string> {
  const needed = new Set(files);
  for (const file of needed)
    for (const other of filesDefining(outlines, outlines.get(file)?.needs ?? [])) needed.add(other);
  return needed;
}

/** The recipes of some of the files. */
export function recipesIn(
  { book, homes }: Omit<Recipes, "names">,
  outlines: Outlines,
  isKept: (file: string) => boolean,
): Recipes {
  const kept = [...outlines].filter(([file]) => isKept(file));
  const names = new Set(
    kept.flatMap(([, { defines, choices }]) => [...defines, ...choices].map(plainName)),
  );
  return {
    book: {
      files: Object.fromEntries(kept.map(([file]) => [file, book.files[file] as string])),
      intervals: book.intervals.filter(({ id }) => names.has(plainName(id))),
    },
    homes: homes.filter(({ recipe }) => names.has(plainName(recipe))),
    names: [...names],
  };
}
