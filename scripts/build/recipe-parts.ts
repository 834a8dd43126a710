// Splits the recipes, so that a link's answer waits only for the part that it names.
import { outlinesOf, recipesIn, withNeeded } from "../../web/core/formula/recipe-files.ts";
import type { PartName, Recipes } from "../../web/core/formula/recipes.ts";

/** `schemes` has the protocols that no prover's recipe uses, and `shared` what both they and provers need. */
export function partsOf(recipes: Omit<Recipes, "names">): Record<PartName, Recipes> {
  const outlines = outlinesOf(recipes.book);
  const neededBy = (isRoot: (file: string) => boolean) =>
    withNeeded(outlines, [...outlines.keys()].filter(isRoot));
  const provers = neededBy((file) => file.startsWith("provers/"));
  const schemes = neededBy((file) => !provers.has(file));
  return {
    shared: recipesIn(recipes, outlines, (file) => provers.has(file) && schemes.has(file)),
    provers: recipesIn(recipes, outlines, (file) => !schemes.has(file)),
    schemes: recipesIn(recipes, outlines, (file) => !provers.has(file)),
  };
}
