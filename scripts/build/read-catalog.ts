// Reads provers, recipes, circuits and datasets from their folders, and checks what they name.
import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import { Estimator as Core } from "#generated/estimator/index.js";
import { InputError, messageOf } from "../../web/core/base/errors.ts";
import type {
  CatalogFile,
  Definition,
  Figure,
  Fitted,
  KnownCircuit,
  Level,
  OutsideDataset,
  Prover,
  RecipeBook,
} from "../../web/core/base/types.ts";
import { findLibrary } from "../../web/core/catalog/catalog.ts";
import { versionText } from "../../web/core/catalog/versions.ts";
import { FIGURES } from "../../web/core/cost/figures.ts";
import { buildDataset } from "../../web/core/dataset/dataset.ts";
import type { Home, Recipes } from "../../web/core/formula/recipes.ts";
import { parseDocument } from "../../web/core/records/records.ts";
import { filesUnder } from "../../web/node/files.ts";
import { loadEstimator, loadValidator } from "../../web/node/host.ts";
import { inRoot } from "../tools/paths.ts";

export interface Catalog {
  provers: Prover[];
  circuits: KnownCircuit[];
  datasets: OutsideDataset[];
  recipes: Omit<Recipes, "names">;
  definitions: Definition[];
  /** By prover. */
  levels: Record<string, Level[]>;
}

const read = <T>(path: string): T => parseDocument<T>(readFileSync(path, "utf8"), path);

function check(holds: boolean, place: string, fault: string): void {
  if (!holds) throw new InputError("invalid", `${place}: ${fault}.`);
}

function named<T extends { id: string }>(path: string, name = basename(path, ".json")): T {
  const thing = read<T>(path);
  check(thing.id === name, path, `its id is ${thing.id}, where its place says ${name}`);
  return thing;
}

/** Visitors read the citations on the method page; the estimator has no use for them. */
const withoutComments = (source: string) => source.replace(/^[ \t]*#(?!#).*/gm, "");

/** A link's answer does not wait for the descriptions. What is left of one still marks a recipe as public. */
function undescribed({ files, intervals }: RecipeBook): RecipeBook {
  const bare = Object.entries(files).map(([name, source]) => [
    name,
    source.replace(/^## .*/gm, "## "),
  ]);
  return { files: Object.fromEntries(bare), intervals };
}

const assignments = (values: Record<string, unknown>) =>
  Object.entries(values)
    .map((entry) => entry.join(" = "))
    .join("\n");

/** A constant that is not yet fitted refuses, unless the fit itself gives it a value. */
function constantsOf({ id, versions }: Prover, { constants }: Fitted): string {
  const open = versions.flatMap(({ backtests = [] }) =>
    backtests.flatMap((test) => test.constants ?? []),
  );
  const refusal = `require(0 == 1, "It is not calibrated. Run npm run bench:accuracy -- --calibrate --prover ${id}.")`;
  return assignments({ ...Object.fromEntries(open.map((name) => [name, refusal])), ...constants });
}

function fittedOf(data: string, { id }: Prover): Fitted {
  const path = join(data, "provers", id, "fitted.json");
  return existsSync(path) ? read<Fitted>(path) : { constants: {}, intervals: [] };
}

function recipeBook(data: string, provers: Prover[]): RecipeBook {
  const book: RecipeBook = { files: {}, intervals: [] };
  for (const path of ["protocols", "provers"].flatMap((folder) => filesUnder(join(data, folder)))) {
    const name = relative(data, path).replaceAll(sep, "/");
    if (path.endsWith(".zkg")) book.files[name] = withoutComments(readFileSync(path, "utf8"));
  }
  const { constants, intervals } = read<Fitted>(join(data, "protocols/fitted.json"));
  book.files["protocols/fitted.json"] = assignments(constants);
  book.intervals.push(...intervals);
  for (const prover of provers) {
    const fitted = fittedOf(data, prover);
    const constants = constantsOf(prover, fitted);
    if (constants) book.files[`provers/${prover.id}/fitted.json`] = constants;
    book.intervals.push(...fitted.intervals);
  }
  return book;
}

function definitionsIn(book: RecipeBook): Definition[] {
  const core = new Core(JSON.stringify(buildDataset([]).index));
  try {
    core.loadRecipes(JSON.stringify(book));
    return JSON.parse(core.definitions());
  } catch (error) {
    throw new InputError("invalid", messageOf(error));
  } finally {
    core.free();
  }
}

function homesIn(prover: Prover, definitions: Definition[]): Home[] {
  const { id, label, library, stand_in, curves, versions } = prover;
  const own = definitions.filter(({ file }) => file?.startsWith(`provers/${id}/`));
  return own.map(({ name }) => {
    const figuresIn = ({ recipes }: Prover["versions"][0]) =>
      (Object.keys(recipes) as Figure[]).filter((figure) => recipes[figure] === name);
    const describes = versions.map((version) => ({
      text: versionText(version),
      library_version: version.library_version,
      isDescribed: figuresIn(version).length > 0,
    }));
    return {
      recipe: name,
      prover: label,
      library: findLibrary(library) ? library : (stand_in ?? library),
      curves,
      isTimed: versions.flatMap(figuresIn).some((figure) => FIGURES[figure].unit === "time"),
      versions: new Set(describes.map(({ isDescribed }) => isDescribed)).size > 1 ? describes : [],
    };
  });
}

export function readCatalog(data: string): Catalog {
  loadValidator();
  loadEstimator();
  const under = (folder: string) => filesUnder(join(data, folder));
  const provers = under("provers")
    .filter((path) => basename(path) === "prover.json")
    .map((path) => named<Prover>(path, basename(dirname(path))));
  const circuits = under("circuits").map((path) => named<KnownCircuit>(path));
  const datasets = under("datasets").map((path) => named<OutsideDataset>(path));
  const book = recipeBook(data, provers);
  const definitions = definitionsIn(book);

  const isListed = (list: "systems" | "statements" | "machines", id: string) =>
    read<CatalogFile>(join(data, `catalog/${list}.json`))[list]?.some((one) => one.id === id) ??
    false;
  for (const { id, system, versions, security_recipe } of provers) {
    check(isListed("systems", system), id, `there is no system ${system}`);
    const recipes = versions.flatMap((version) => Object.values(version.recipes));
    for (const recipe of recipes.concat(security_recipe ?? []))
      check(
        definitions.some(({ name, file }) => file && name === recipe),
        id,
        `there is no recipe ${recipe}`,
      );
  }
  for (const { id, statement } of circuits)
    check(isListed("statements", statement), id, `there is no statement ${statement}`);
  for (const { id, machines, reader } of datasets) {
    check(
      existsSync(inRoot("scripts/ingest", reader, "index.ts")),
      id,
      `there is no reader scripts/ingest/${reader}`,
    );
    for (const machine of machines)
      check(isListed("machines", machine), id, `there is no machine ${machine}`);
  }
  return {
    provers,
    circuits,
    datasets,
    definitions,
    recipes: {
      book: undescribed(book),
      homes: provers.flatMap((prover) => homesIn(prover, definitions)),
    },
    levels: Object.fromEntries(
      provers.map((prover) => [prover.id, fittedOf(data, prover).levels ?? []]),
    ),
  };
}
