import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { filesUnder } from "../../web/node/files.ts";
import { inRoot } from "../tools/paths.ts";

test("no script imports from a worker's entry, which WebKit would run twice", () => {
  const scripts = filesUnder(inRoot("dist/site/assets")).filter((path) => path.endsWith(".js"));
  expect(scripts.some((path) => /worker-[\w-]+\.js$/.test(path))).toBe(true);
  expect(scripts.filter((path) => /from"\.\/worker-/.test(readFileSync(path, "utf8")))).toEqual([]);
});
