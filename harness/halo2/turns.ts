// What is timed. A turn does its work once, checks the result, and gives the milliseconds it took.
import type { JSHandle } from "@playwright/test";
import { mean } from "d3-array";
import { SetupError } from "../../scripts/tools/process.ts";
import type { MerkleCircuit } from "../../web/core/circuits/merkle.ts";
import type { Modules, Prover } from "./modules.ts";
import { parametersIn } from "./parameters.ts";
import type { Start } from "./worker.ts";

export const LEDGER_K = 15;

export type Play = () => Promise<number>;

/** The mean time of provers that prove at once. Their proofs are checked when all have ended. */
const proving =
  (...provers: JSHandle<Prover>[]): Play =>
  async () => {
    const timed = provers.map((handle) =>
      handle.evaluateHandle((prover) => {
        const start = performance.now();
        const proof = prover.prove();
        return { ms: performance.now() - start, proof, prover };
      }),
    );
    const checked = (await Promise.all(timed)).map((sample) =>
      sample.evaluate(({ ms, proof, prover }) => {
        prover.verify(proof);
        return ms;
      }),
    );
    return mean(await Promise.all(checked)) as number;
  };

/** The turns that show what a second thread gains, and what a second core could gain at most. */
async function threadTurns(two: JSHandle<Prover>, on: (core: number) => Promise<JSHandle<Prover>>) {
  const [first, second] = [await on(0), await on(1)];
  return { two: proving(two), one: proving(first), pair: proving(first, second) };
}

export async function merkleTurns(
  start: Start<Modules["tuned"]>,
  circuit: MerkleCircuit & { isWide: boolean; k: number },
) {
  async function proverOn(...cores: number[]) {
    const module = await start(cores);
    return module.evaluateHandle(
      ({ TunedStatement }, { hash, arity, alpha, log2Leaves, isWide, parameters }) =>
        new TunedStatement(hash, arity, alpha, log2Leaves, isWide).generateKeys(parameters),
      { ...circuit, parameters: await parametersIn(module, circuit.k) },
    );
  }
  return threadTurns(await proverOn(0, 1), proverOn);
}

export async function ledgerTurns(start: Start<Modules["comparison"]>) {
  async function statementOn(...cores: number[]) {
    const module = await start(cores);
    const parameters = await parametersIn(module, LEDGER_K);
    return module.evaluateHandle(({ Statement }, bytes) => new Statement(bytes), parameters);
  }
  const statement = await statementOn(0, 1);
  // Every prover on two cores uses these, and every key that is timed is compared with them.
  const stockKeys = await statement.evaluateHandle((own) => own.keys(false));
  const proverBy = (way: "stock" | "oneCall" | "reused") =>
    stockKeys.evaluateHandle((keys, way) => keys[way](), way);

  const makingKeys =
    (isOurs: boolean): Play =>
    async () => {
      const { ms, isSame } = await statement.evaluate(
        (own, { isOurs, stockKeys }) => {
          const start = performance.now();
          const keys = own.keys(isOurs);
          const sample = { ms: performance.now() - start, isSame: keys.equals(stockKeys) };
          keys.free();
          return sample;
        },
        { isOurs, stockKeys },
      );
      if (!isSame) throw new SetupError("a key's bytes differ from those of stock's key.");
      return ms;
    };

  return {
    stockKeys: makingKeys(false),
    ourKeys: makingKeys(true),
    stock: proving(await proverBy("stock")),
    oneCall: proving(await proverBy("oneCall")),
    ...(await threadTurns(await proverBy("reused"), async (core) =>
      (await statementOn(core)).evaluateHandle((own) => own.keys(true).reused()),
    )),
  };
}
