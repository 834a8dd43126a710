// Writes what data/'s folders hold as modules: one that costs import, and the recipes and their descriptions, which load on demand.
import { writeFileSync } from "node:fs";
import { plainName } from "../../web/core/catalog/catalog.ts";
import { inRoot } from "../tools/paths.ts";
import { asScript } from "../tools/process.ts";
import { readCatalog } from "./read-catalog.ts";
import { partsOf } from "./recipe-parts.ts";

const constant = (name: string, type: string, value: unknown) =>
  `export const ${name}: ${type} = ${JSON.stringify(value)};\n`;

await asScript(() => {
  const { provers, circuits, datasets, recipes, definitions, levels } = readCatalog(inRoot("data"));
  writeFileSync(
    inRoot("generated/catalog.ts"),
    [
      'import type { KnownCircuit, Level, OutsideDataset, Prover } from "./types.ts";\n',
      constant("PROVERS", "Prover[]", provers),
      constant("LEVELS", "Record<string, Level[]>", levels),
      constant("KNOWN_CIRCUITS", "KnownCircuit[]", circuits),
      constant("DATASETS", "OutsideDataset[]", datasets),
    ].join(""),
  );
  const parts = partsOf(recipes);
  const isPublic = (name: string) => definitions.some((one) => plainName(one.name) === name);
  for (const [name, part] of Object.entries(parts))
    writeFileSync(
      inRoot(`generated/recipes-${name}.ts`),
      `export const RECIPES = ${JSON.stringify(part)};\n${name === "shared" ? constant("SCHEMES", "string[]", parts.schemes.names.filter(isPublic)) : ""}`,
    );
  writeFileSync(
    inRoot("generated/definitions.ts"),
    `import type { Definition } from "./types.ts";\n${constant("DEFINITIONS", "Definition[]", definitions)}`,
  );
});
