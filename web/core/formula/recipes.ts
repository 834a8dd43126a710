// What the build makes of data/protocols and data/provers. It loads when a formula names a recipe.
import { least } from "d3-array";
import type { ConfigurationSummary, Definition, Note, RecipeBook } from "../base/types.ts";
import { atAnyVersion, plainName } from "../catalog/catalog.ts";
import { versionForLibrary } from "../catalog/versions.ts";

/** The prover whose folder has a recipe. */
export interface Home {
  recipe: string;
  prover: string;
  library: string;
  curves: string[];
  /** Whether the library changes its value, as it does a time's and not a proof's size. */
  isTimed: boolean;
  /** The prover's versions, if the recipe describes only some. */
  versions: { text: string; library_version?: string; isDescribed: boolean }[];
}

export interface Recipes {
  book: RecipeBook;
  homes: Home[];
  /** What its files define, and the words that their parameters take, as plain names. */
  names: string[];
}

function unloaded(): never {
  throw new Error("The recipes could not be loaded. Check the connection, and reload the page.");
}

const PARTS = {
  shared: () => import("#generated/recipes-shared.ts"),
  provers: () => import("#generated/recipes-provers.ts"),
  schemes: () => import("#generated/recipes-schemes.ts"),
};
export type PartName = keyof typeof PARTS;

const loaded = new Set<PartName>();
let all: Recipes = { book: { files: {}, intervals: [] }, homes: [], names: [] };

async function load(name: PartName): Promise<void> {
  const { book, homes, names }: Recipes = (await PARTS[name]().catch(unloaded)).RECIPES;
  if (loaded.has(name)) return;
  loaded.add(name);
  all = {
    book: {
      files: { ...all.book.files, ...book.files },
      intervals: [...all.book.intervals, ...book.intervals],
    },
    homes: [...all.homes, ...homes],
    names: [...all.names, ...names],
  };
}

/**
 * At least the recipes with these names. A name that none has, or no list, loads them all. The result is
 * the same object until more is loaded.
 */
export async function loadRecipes(names?: string[]): Promise<Recipes> {
  const wanted = names?.map(plainName);
  const isLacking = () => !wanted?.every((name) => all.names.includes(name));
  if (loaded.size === Object.keys(PARTS).length || !isLacking()) return all;
  const [{ SCHEMES }] = await Promise.all([PARTS.shared().catch(unloaded), load("shared")]);
  const isScheme = wanted?.some((name) => SCHEMES.includes(name));
  for (const part of isScheme
    ? (["schemes", "provers"] as const)
    : (["provers", "schemes"] as const))
    if (isLacking()) await load(part);
  return all;
}

/** Of every operation, built-in function and recipe. */
export const loadDefinitions = async (): Promise<Definition[]> =>
  (await import("#generated/definitions.ts").catch(unloaded)).DEFINITIONS;

export function homesOf({ homes }: Recipes, names: string[]): Home[] {
  const named = new Set(names.map(plainName));
  return homes.filter(({ recipe }) => named.has(plainName(recipe)));
}

const isOfOtherVersion = ({ versions }: Home, { library_version }: ConfigurationSummary) =>
  versionForLibrary(versions, library_version)?.isDescribed === false;

/** 0 on the prover's own library, version and curve. The library matters most. */
export function distanceFrom(home: Home, on: ConfigurationSummary): number {
  const differences = [
    atAnyVersion(on.library) !== home.library,
    atAnyVersion(on.library) === home.library && isOfOtherVersion(home, on),
    !home.curves.includes(on.curve),
  ];
  return differences.reduce((sum, differs) => 2 * sum + Number(differs), 0);
}

/** What to say of a recipe that is priced on none of `used` where its prover runs. */
export function awayNotes(home: Home, used: ConfigurationSummary[]): Note[] {
  const { recipe, prover, library, versions, isTimed } = home;
  const on = least(used, (one) => distanceFrom(home, one)) as ConfigurationSummary;
  if (atAnyVersion(on.library) !== library) {
    const message = `${recipe} describes a prover built on ${library}, and no back-test covers it on another library.`;
    return isTimed ? [{ kind: "other_library", message }] : [];
  }
  if (!isOfOtherVersion(home, on)) return [];
  const described = versions.filter(({ isDescribed }) => isDescribed).map(({ text }) => text);
  const message = `${recipe} describes version ${described.join(" and ")} of ${prover}, but this is ${library} ${on.library_version}, which goes with another.`;
  return [{ kind: "other_version", message }];
}
