import { expect, test } from "vitest";
import { choicesOf, viewFor } from "../../../test-support/compare.ts";
import { estimatorOf, record, toySeries } from "../../../test-support/fixtures.ts";
import { notesOf } from "../chart/notes.ts";
import { withCountedFigures } from "../cost/counted.ts";
import { runsOf } from "../views/provers.ts";
import { proversTab } from "./provers.ts";
import { rankingTable } from "./table.ts";

const run = (prover, ms, proof_bytes, more) => ({
  prover,
  framework: prover,
  system: "s",
  curve: "bn254",
  statement: "sha256",
  circuit: "sha256",
  size: 128,
  size_unit: "bytes",
  proof_bytes,
  phases: [{ name: "prove", time: ms * 1e6 }],
  ...more,
});
const on = (machine, provers, kind = "measured") =>
  record(machine, toySeries(), { provers, date: "2026-01-01", source: { kind, title: "a test" } });

async function tabOf(...records) {
  const estimator = estimatorOf(...records);
  return proversTab(estimator, await withCountedFigures(estimator, runsOf(records)));
}
const columnOf = (view, heading) => {
  const { columns, rows } = rankingTable(view, view.ranking.rows);
  return rows.map((row) => row[columns.findIndex((one) => one.heading === heading)]);
};

test("it opens on the machine and statement with the most provers, whatever visitors send", async () => {
  const provers = (statement, ...ids) => ids.map((id) => run(id, 1, 1, { statement }));
  const choices = choicesOf();
  const tab = await tabOf(
    on("x", [...provers("sha256", "a", "b"), ...provers("mimc", "a")]),
    on("y", [...provers("sha256", "c", "d"), ...provers("mimc", "a", "b", "c")]),
    on("z", provers("merkle", "a", "b", "c", "d"), "submitted"),
  );
  tab(choices);
  expect(choices.chosen).toMatchObject({ circuit: "mimc", machine: "y" });
});

test("a proof's size is the bytes that are sent, not its size as JSON or in memory", async () => {
  const inMemory = { parameters: { encoding: "memory" }, shape: { kind: "r1cs", constraints: 9 } };
  const tab = await tabOf(
    on("x", [
      run("rapidsnark_groth16", 3, 1013, { framework: "rapidsnark" }),
      run("gnark_groth16", 2, 384, { framework: "gnark", ...inMemory }),
      run("arkworks_groth16", 1, 192, { framework: "arkworks" }),
    ]),
  );
  const view = await viewFor(tab, { metric: "proof" });
  expect(columnOf(view, "Proof size")).toEqual(["164 B (1×)", "192 B (1.2×)", "256 B (1.6×)"]);
  expect(view.headline).toMatch(/gnark Groth16 is smallest \(164 B\)/);
});

test("a prover has one row, on its most threads, and a need takes rows away", async () => {
  const tab = await tabOf(
    on("x", [
      run("a", 20, 100, { threads: 1, trusted_setup: "circuit", zero_knowledge: true }),
      run("a", 10, 100, { threads: 2, trusted_setup: "circuit", zero_knowledge: true }),
      run("b", 50, 900, { threads: 1, trusted_setup: "none", zero_knowledge: false }),
    ]),
  );
  expect((await viewFor(tab, {})).headline).toBe(
    "For proving SHA-256 at 128 bytes, a is fastest (10.0 ms), 5 times as fast as b.",
  );
  expect((await viewFor(tab, { threads: "1" })).headline).toMatch(/a is fastest \(20.0 ms\)/);
  const transparent = await viewFor(tab, { setup: "none" });
  expect(transparent.remarks).toEqual([
    "These needs leave out 1 of 2.",
    "b is not zero-knowledge.",
  ]);
  const none = await viewFor(tab, { security: "128" });
  expect([none.chart.title, none.headline]).toEqual([
    "Warm proof at 128 bytes: SHA-256, x, among provers with at least 128 bits of security",
    expect.stringContaining("no prover here is known to meet"),
  ]);
});

test("machines are named, and a time that includes more than the others' says so", async () => {
  const tab = await tabOf(
    on("x", [run("a", 10, 1)]),
    on("y", [run("a", 30, 1, { includes: ["start"] })]),
  );
  const { headline, remarks } = await viewFor(tab, { by: "machine" });
  expect(headline).toMatch(/, x is fastest \(10.0 ms\), 3 times as fast as y\.$/);
  expect(remarks).toContain("y: The time includes starting the process.");
});

test("a failure, a missing figure and an unknown property each show as what they are", async () => {
  const corrected = { security_bits: 128, relabelled: { date: "2026-05", security_bits: 96 } };
  const tab = await tabOf(
    on("x", [
      run("a", 1, 1, corrected),
      run("b", 1, 1, { failure: "out of memory" }),
      run("c", 1, 1, { size: 4096 }),
    ]),
  );
  const view = await viewFor(tab, { size: "128" });
  expect(columnOf(view, "Warm proof")).toEqual(["1.00 ms (1×)", "failed", "–"]);
  expect(columnOf(view, "Security")).toEqual(["96 bits", "unknown", "unknown"]);
  expect(rankingTable(view, view.ranking.rows).notes.join(" ")).toMatch(
    /labelled a as 128 bits.*b \(.*out of memory/,
  );
});

test("the Pareto front has what nothing beats on both", async () => {
  const tab = await tabOf(
    on("x", [run("a", 9, 100), run("b", 5, 200), run("c", 6, 300), run("d", 1, 400)]),
  );
  const [{ chart }] = (await viewFor(tab, {})).others;
  expect(chart.guide.map(({ x }) => x)).toEqual([100, 200, 400]);
});

test("every title and headline says which rows the visitor's choices left out", async () => {
  const transparent = { trusted_setup: "none", threads: 1 };
  const tab = await tabOf(
    on("x", [
      run("small", 1, 100, { trusted_setup: "circuit", threads: 1 }),
      run("small", 1, 100, { trusted_setup: "circuit", threads: 2 }),
      ...[2, 3, 4].map((i) => run(`p${i}`, 10 * i, 1000 * i, transparent)),
    ]),
  );
  const view = await viewFor(tab, { metric: "proof", setup: "none", threads: "1", without: "p2" });
  const [table, [pareto]] = [rankingTable(view, view.ranking.rows), view.others];
  for (const title of [table.caption, table.data[0].context, view.chart.title, pareto.chart.title])
    expect(title).toContain("on at most 1 thread, among provers with no trusted setup");
  for (const headline of [view.headline, pareto.answer])
    expect(headline).toContain("among provers with no trusted setup");
  for (const said of [table.headline, view.chart.notes.join(), pareto.chart.notes.join()])
    expect(said).toContain("This leaves out p2, by choice.");
});

test("a need points to the provers that meet it on other statements, the lowest figure first", async () => {
  const transparent = (id, bytes, statement) =>
    run(id, 1, bytes, { trusted_setup: "none", statement });
  const tab = await tabOf(
    on("x", [
      transparent("a", 9000, "sha256"),
      transparent("a", 1, "mimc"),
      transparent("b", 500, "mimc"),
      transparent("c", 200, "mimc"),
      run("d", 1, 100, { statement: "mimc" }),
    ]),
  );
  const remarks = async (link) =>
    (await viewFor(tab, { circuit: "sha256", metric: "proof", ...link })).remarks.join();
  expect(await remarks({ setup: "none" })).toContain("meet these needs: c (MiMC) and b (MiMC).");
  expect(await remarks({})).not.toContain("needs");
});

test("a joint winner's caveat is beside the headline, and any row's is in the table's notes", async () => {
  const viewAt = async (ms) =>
    viewFor(await tabOf(on("x", [run("a", 100, 1), run("halo2_kzg_tuned", ms, 1)])), {});
  const [tied, behind] = [await viewAt(101), await viewAt(900)];
  expect(tied.remarks.join()).toContain("neither audited");
  expect(tied.chart.notes.join()).toContain("neither audited");
  expect(behind.remarks.join()).not.toContain("neither audited");
  expect(rankingTable(behind, behind.ranking.rows).notes.join()).toContain("neither audited");
});

test("a narrow lead without a known spread may be noise, and a chart names versions and threads", async () => {
  const viewAt = async (ms) =>
    viewFor(
      await tabOf(
        on("x", [run("a", 101, 1, { framework_version: "1.2", threads: 4 }), run("b", ms, 1)]),
      ),
      {},
    );
  const [narrow, wide] = [await viewAt(123), await viewAt(303)];
  expect(narrow.remarks).toContain("No spread is known for a and b, so this lead may be noise.");
  expect(wide.remarks.join()).not.toContain("noise");
  expect(notesOf(wide.chart)).toContain("The figures are for a (1.2, 4 threads).");
});
