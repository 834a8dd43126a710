import { expect, test } from "vitest";
import { madeUpSubmission } from "../../../scripts/bench/made-up.ts";
import { cardOf, rankSentence } from "./card.ts";

const RECORD = madeUpSubmission({ model: "Toy", device: 0, factor: 1 });
const [STOCK, TUNED] = RECORD.provers;

const proof = (ms, more, samples = [ms, ms]) => ({
  ...STOCK,
  phases: [{ name: "prove", time: ms * 1e6, samples: samples.map((one) => one * 1e6) }],
  ...more,
});
const cardWith = (...provers) => cardOf({ ...RECORD, provers });

test("the default run's card names halo2 and the statement, and says what tuning and threads gained", () => {
  expect(cardWith(TUNED, STOCK, proof(288, { circuit: TUNED.circuit, threads: 1 }))).toMatchObject({
    title: "Proved and verified membership in a Merkle tree of 2^36 leaves, on 2 threads",
    entries: [
      {
        label: "halo2 with the stock prover",
        warm: { time: "800 ms", spread: "784 ms to 816 ms, in 5 proofs" },
        first: { time: "1.20 s", spread: "from one fresh start" },
      },
      { label: "halo2 with our prover" },
    ],
    sentences: [
      expect.stringContaining("5 times as fast"),
      expect.stringContaining("2 threads made it 1.8 times"),
    ],
    ranked: { workload: STOCK.circuit, ns: 8e8 },
  });
});

test("15 rounds of MiMC are not ranked against Merkle proofs, nor a small tree against a large one", () => {
  const mimc = { circuit: "mimc/bulletproofs", statement: "mimc", size: 15, size_unit: "rounds" };
  const small = { circuit: "merkle/poseidon-arity3-alpha5-leaves16", size: 2 ** 16 };
  const { title, entries, sentences } = cardWith(proof(50, small), STOCK, proof(75, mimc));
  expect([title, entries.length]).toEqual([expect.stringContaining("2^36 leaves"), 1]);
  expect(sentences).toEqual([expect.stringContaining("are not compared")]);
});

test("proofs whose samples overlap have no winner", () => {
  const other = proof(700, { circuit: "merkle/poseidon2" }, [650, 700, 820]);
  expect(cardWith(STOCK, other).sentences[0]).toContain("too close to tell apart");
});

test("single samples name no winner, and threads that lose are said to", () => {
  expect(cardWith(STOCK, proof(160, { circuit: TUNED.circuit }, [160])).sentences).toEqual([]);
  expect(cardWith(proof(2400, { threads: 32 }), proof(300, { threads: 1 })).sentences).toEqual([
    expect.stringContaining("32 threads made it take 8 times as long"),
  ]);
});

test("a rank counts the site's devices that made the same proof, and names the self-reported", () => {
  const device = (kind, ms, more) => ({
    kind,
    runs: [{ workload: STOCK.circuit, ns: ms * 1e6, ...more }],
  });
  const devices = [
    ...[
      device("measured", 1600),
      device("submitted", 400),
      device("own", 800),
      device("submitted", 800, { count: 1 }),
    ],
    ...[device("measured", 1, { marks: ["busy"] }), device("measured", 1, { workload: "other" })],
  ];
  expect(rankSentence(cardWith(STOCK).ranked, devices)).toContain(
    "ranks 2 of 3. The others take 400 ms to 1.60 s, and 1 of those figures is self-reported.",
  );
});
