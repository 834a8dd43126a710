// `npm run bench:halo2`: our halo2 prover against stock halo2, and what it gains from two threads.
import { Command, Option } from "commander";
import { thisMachine } from "../../scripts/tools/machine.ts";
import { announce, asScript } from "../../scripts/tools/process.ts";
import { BEST, LAST_STEP, WIDE_TABLE_SIZE } from "../../web/core/circuits/merkle.ts";
import { toText } from "../../web/core/export/table.ts";
import { type Figure, ratio, THREADS, time } from "../timing/figures.ts";
import { inRounds, type Limits } from "../timing/rounds.ts";
import { buildModules } from "./modules.ts";
import { makeParameters } from "./parameters.ts";
import { LEDGER_K, ledgerTurns, merkleTurns, type Play } from "./turns.ts";
import { withWorkers } from "./worker.ts";

/** Each turn runs at least once, and for this long, before the rounds. */
const WARM_UP_MS = 1500;

const AGAINST_STOCK = [
  time("Stock's keys", "stock's keygen_pk2", "stockKeys", "warm"),
  time("Stock's proof", "stock's create_proof", "stock", "warm"),
  ratio("Keys", "stock's time over that of our keygen_pk2", "stockKeys", "ourKeys"),
  ratio("One call", "stock's time over that of our create_proof", "stock", "oneCall"),
  ratio("Reused Prover", "stock's time over that of our warm proof on two cores", "stock", "two"),
];

async function report<Turn extends string>(
  title: string,
  turns: Record<Turn, Play>,
  figures: Figure<NoInfer<Turn>>[],
  limits: Limits,
): Promise<void> {
  const names = Object.keys(turns) as Turn[];
  const firsts = new Map<Turn, number>();
  for (const name of names) {
    let ms = await turns[name]();
    firsts.set(name, ms);
    while (ms < WARM_UP_MS) ms += await turns[name]();
  }
  const { rounds, medianOf } = await inRounds(names, (name) => turns[name](), limits);
  const times = (name: Turn) => ({ first: firsts.get(name) as number, warm: medianOf(name) });
  const rows = figures.map(({ heading, value, format, meaning }) => [
    heading,
    format(value(times)),
    meaning,
  ]);
  const columns = [
    { heading: title },
    { heading: `${rounds} rounds`, isNumeric: true },
    { heading: "Meaning" },
  ];
  console.log(`\n${toText({ columns, rows })}`);
}

const merkle = (circuit: Parameters<typeof merkleTurns>[1]) => async (title: string) => {
  await makeParameters(circuit.k);
  await withWorkers("tuned", async (start) =>
    report(title, await merkleTurns(start, circuit), THREADS, { ms: 12_000, least: 5, most: 101 }),
  );
};

const CIRCUITS: Record<string, (title: string) => Promise<void>> = {
  async "halo2-base"(title) {
    await makeParameters(LEDGER_K);
    const limits = { ms: 90_000, least: 3, most: 9 };
    await withWorkers("comparison", async (start) =>
      report(title, await ledgerTurns(start), [...AGAINST_STOCK, ...THREADS], limits),
    );
  },
  "merkle/tuned": merkle({ ...LAST_STEP, isWide: false, k: 10 }),
  "merkle/best": merkle({ ...BEST, isWide: true, k: WIDE_TABLE_SIZE }),
};

async function bench({ circuits }: { circuits: string[] }): Promise<void> {
  buildModules();
  announce("Measuring; keep the machine otherwise idle");
  console.log(`${thisMachine().label}, in Chromium`);
  for (const name of circuits) await CIRCUITS[name]?.(name);
  console.log("\nStock halo2's verifier accepted every proof.");
  if (circuits.includes("halo2-base"))
    console.log("Our keys for the halo2-base circuit have the same bytes as stock's.");
}

const names = Object.keys(CIRCUITS);
const program = new Command("npm run bench:halo2 --")
  .description("Times our halo2 prover against stock halo2, and on one and two threads.")
  .exitOverride(({ exitCode }) => process.exit(exitCode && 2))
  .addOption(
    new Option("--circuits <names...>", "what to prove").choices(names).default(names, "all"),
  )
  .action(bench);

await asScript(() => program.parseAsync());
