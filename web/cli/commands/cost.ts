// The options of `zkgauge cost` and `zkgauge choose`.
import { type Command, Option } from "commander";
import type { CostOptions } from "../common/cost.ts";
import { jsonOption } from "../common/output.ts";
import {
  coresOption,
  dataOption,
  priceOption,
  threadsOption,
  wholeNumber,
} from "../common/query.ts";

const SHAPE = `--shape '{"kind":"r1cs","constraints":200000}'`;

const words = (text: string) => text.split(",").map((word) => word.trim());

function withCostOptions(command: Command): Command {
  return command
    .argument(
      "[files...]",
      "a circuit's .r1cs, .zkey and .wtns, a Noir program, or what its compiler printed; - is standard input",
    )
    .option("--shape <json>", "the circuit, whose kind is r1cs, gates, plonkish or air")
    .addOption(
      new Option(
        "--circuit <id>",
        "a well-known circuit, such as semaphore_20, or a size, such as 1.2M",
      ).conflicts("shape"),
    )
    .option(
      "--statement <id:size>",
      "a measured statement, such as mimc:4095, on each prover's own circuit",
    )
    .option("--prover <prover>", "only this prover")
    .option(
      "--prover-version <version>",
      "its version; by default, the one that goes with the machine's data",
    )
    .option("--machine <machine>", "only this machine")
    .addOption(
      new Option("--runtime <runtime>", "only this runtime").choices([
        "native",
        "node",
        "browser",
        "app",
      ]),
    )
    .option("--curve <curve>", "the curve; by default, each prover's own")
    .option("--includes <parts>", "what proving includes, with commas: start, key, witness", words)
    .addOption(threadsOption())
    .addOption(coresOption())
    .addOption(priceOption())
    .addOption(dataOption())
    .addOption(jsonOption());
}

/** Other commands start without the provers and their runs. */
const action =
  (name: "printCosts" | "printChoices") =>
  async (files: string[], options: CostOptions, command: Command) => {
    const shape = options.shape ?? options.circuit;
    if (files.length === 0 && (shape ?? options.statement ?? options.batch) === undefined)
      command.error(
        "error: give a circuit as files, with --shape JSON or --circuit ID, or --statement ID:SIZE",
      );
    if (files.length > 0 && (shape ?? options.statement) !== undefined)
      command.error("error: give files, or one of --shape, --circuit and --statement");
    await (await import("../common/cost.ts"))[name]({ ...options, files });
  };

export function addCost(program: Command): void {
  withCostOptions(program.command("cost"))
    .description("say what a circuit costs on a phone, a laptop and a server")
    .option("--all", "list every prover and machine, with those that need the circuit rewritten")
    .option("--batch <file>", "read JSON lines {prover, circuit, machine?, …}, and answer each")
    .addOption(
      new Option(
        "--budget <time>",
        "the longest proving time that will do; by default, 5s",
      ).conflicts(["batch", "statement"]),
    )
    .addOption(
      new Option(
        "--before <files...>",
        "the circuit before a change, to compare it with",
      ).conflicts(["batch", "statement"]),
    )
    .addHelpText(
      "after",
      `\nExamples:\n  zkgauge cost circuit.r1cs witness.wtns --budget 3s\n  zkgauge cost ${SHAPE} --machine aws_m6i.8xlarge`,
    )
    .action(action("printCosts"));
  withCostOptions(program.command("choose"))
    .description("rank provers by how they meet your needs")
    .option("--max-time <time>", "the longest proving time, such as 5s")
    .option("--max-memory <size>", "the most memory, such as 1GB")
    .option("--max-proof <size>", "the largest proof, such as 2kB")
    .option("--max-gas <gas>", "the most gas")
    .option("--max-money <usd>", "the most rent for one proof")
    .option("--min-security <bits>", "the fewest bits of security", wholeNumber(1, 512))
    .option("--on-chain", "it has a verifier on Ethereum")
    .option("--transparent", "it needs no trusted setup")
    .option("--universal", "it needs no trusted setup for each circuit")
    .option("--post-quantum", "it is thought safe from quantum computers")
    .option("--zero-knowledge", "its proofs hide the witness")
    .addHelpText("after", `\nExample:\n  zkgauge choose ${SHAPE} --max-time 5s --on-chain`)
    .action(action("printChoices"));
}
