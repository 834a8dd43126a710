// `npm run bench:groth16`. What imports the build's outputs is imported after the build.
import { resolve } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { inRoot, USER_DIRECTORY } from "../../scripts/tools/paths.ts";
import { asScript } from "../../scripts/tools/process.ts";
import { build } from "../../scripts/tools/wireit.ts";
import { parseCount } from "../../web/core/base/numbers.ts";
import { CORPUS } from "../circuits/corpus.ts";
import type { Figure } from "../timing/figures.ts";
import { PARTS, type Part, TURNS, type Turn } from "./parts.ts";
import { codeOf, findRapidsnark } from "./provers.ts";
import { RUNTIMES, type Runtime } from "./runtimes.ts";

interface Options {
  parts: Part[];
  runtimes: Runtime[];
  circuits?: string[];
  full?: true;
  rounds?: number;
  package?: string;
}

const unique = <T>(items: T[]): T[] => [...new Set(items)];

async function bench(options: Options): Promise<void> {
  if (!options.package) build("all");
  const ours = resolve(USER_DIRECTORY, options.package ?? inRoot("dist/groth16"));
  const parts = options.parts.filter((part) => part !== "rapidsnark" || findRapidsnark());
  if (parts.length < options.parts.length)
    console.log("rapidsnark is missing: there is no `rapidsnark` on the PATH, so it is left out.");
  if (parts.length === 0) process.exit(1);
  const figures = unique(parts.flatMap((part): Figure<Turn>[] => PARTS[part]));
  const turns = unique(figures.flatMap((figure) => figure.turns));
  const provers = unique(turns.flatMap((turn) => TURNS[turn].map(({ prover }) => prover)));
  const code = new Map(provers.map((prover) => [prover, codeOf(prover, ours)]));
  const circuits = CORPUS.filter(
    ({ id, isHeldOut }) => options.circuits?.includes(id) ?? (options.full || !isHeldOut),
  );
  const plan = { runtimes: unique(options.runtimes), turns, code, rounds: options.rounds };
  await (await import("./report.ts")).report(plan, figures, circuits);
}

function wholeNumber(text: string): number {
  const count = parseCount(text, 1);
  if (!count) throw new InvalidArgumentError("Give a whole number above 0.");
  return count;
}

const someOf = (flags: string, description: string, choices: string[]) =>
  new Option(flags, description).choices(choices).default(choices, "all");

const program = new Command("npm run bench:groth16 --")
  .description("Times zkgauge/groth16 against other Groth16 provers, on real circuits.")
  .exitOverride(({ exitCode }) => process.exit(exitCode && 2))
  .addOption(someOf("--parts <parts...>", "what to compare", Object.keys(PARTS)))
  .addOption(someOf("--runtimes <runtimes...>", "where to prove", Object.keys(RUNTIMES)))
  .addOption(
    new Option("--circuits <ids...>", "by default, those that are not held out").choices(
      CORPUS.map(({ id }) => id),
    ),
  )
  .addOption(new Option("--full", "every circuit, with the held-out ones").conflicts("circuits"))
  .option("--rounds <count>", "by default, fewer for larger circuits", wholeNumber)
  .option("--package <folder>", "time this copy of dist/groth16, and skip the site's build")
  .action(bench);

await asScript(() => program.parseAsync());
// ffjavascript's workers would keep Node alive.
process.exit();
