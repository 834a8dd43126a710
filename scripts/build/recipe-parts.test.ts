import { expect, test } from "vitest";
import { inRoot } from "../tools/paths.ts";
import { readCatalog } from "./read-catalog.ts";
import { partsOf } from "./recipe-parts.ts";

const { recipes } = readCatalog(inRoot("data"));
const parts = partsOf(recipes);
const sourcesOf = (...some) => some.flatMap(({ book }) => Object.values(book.files));
// A reading of the files that owes nothing to the estimator's.
const wordsIn = (source, pattern) => source.replace(/".*?"/g, "").match(pattern) ?? [];

test("the parts have every file, interval and home once", () => {
  const all = Object.values(parts);
  expect(sourcesOf(...all).sort()).toEqual(sourcesOf(recipes).sort());
  expect(all.flatMap(({ book }) => book.intervals)).toHaveLength(recipes.book.intervals.length);
  expect(all.flatMap(({ homes }) => homes)).toHaveLength(recipes.homes.length);
});

test.each([
  ["provers", "schemes"],
  ["schemes", "provers"],
])("%s need nothing of %s", (name, other) => {
  const absent = new Set(
    sourcesOf(parts[other]).flatMap((source) => wordsIn(source, /^[a-z]\w*/gim)),
  );
  expect(absent.size).toBeGreaterThan(50);
  const used = sourcesOf(parts.shared, parts[name]).flatMap((source) =>
    wordsIn(source, /[a-z]\w*(?=\()/gi),
  );
  expect(used.filter((word) => absent.has(word))).toEqual([]);
});
