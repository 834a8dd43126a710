import { group } from "d3-array";
import { describe, expect, test } from "vitest";
import { readSources } from "../../../../scripts/ingest/sources.ts";
import { estimatorOf } from "../../../../test-support/fixtures.ts";
import { HAS_SHARED, needsShared, SHARED } from "../../../../test-support/shared.ts";
import { markerOf, printColour } from "../../../core/chart/palette.ts";
import { figureText } from "../../../core/chart/text.ts";
import { withCountedFigures } from "../../../core/cost/counted.ts";
import { allEntries } from "../../../core/views/arithmetic.ts";
import { runsOf } from "../../../core/views/provers.ts";
import { alephZeroPanels } from "./aleph-zero.ts";
import { EFFECTS, MIMC_METRICS, mimcPanels, starkOptions, sweepPanel } from "./el-hajj.ts";
import { ISEKAI_METRICS, isekaiPanel } from "./isekai.ts";
import { roundingOf } from "./published.ts";
import { sp1Panels } from "./sp1.ts";
import { curvePanels, fieldPanels, machinePanels } from "./zk-bench-arithmetic.ts";
import {
  estimatorPanels,
  exponentiationPanels,
  machineRatioPanels,
  proofSizePanels,
  sha256Panels,
} from "./zk-bench-provers.ts";

const CURVES = ["bn254", "bls12_381"];

const { records, papers } = await readSources(HAS_SHARED ? `${SHARED}/upstream` : undefined);
const estimator = estimatorOf(...records);
const shared = {
  index: estimator.index,
  runs: await withCountedFigures(estimator, runsOf(records)),
  entries: await allEntries(estimator),
};
const sourcesOf = (study) => ({ ...shared, paper: papers.find(({ id }) => id === study) });
const zkBench = sourcesOf("zk-bench-2023");
const alephZero = sourcesOf("aleph-zero-subsecond-proving");
const elHajj = sourcesOf("el-hajj-roelink-2024");
const isekai = sourcesOf("isekai-2019");
const sp1 = sourcesOf("sp1-bn254-2025");

const seriesOf = ({ chart }) => [...new Set(chart.data.map(({ series }) => series))];
const pointOf = ({ chart }, series, x) =>
  chart.data.find((datum) => datum.series === series && datum.x === x);
const seconds = (panel, series, x) => (pointOf(panel, series, x).value / 1e9).toFixed(2);

function everyPanel() {
  const upstream = [
    ...CURVES.flatMap((curve) => [
      ...["mul_ff", "add_ff"].map((operation) => fieldPanels(zkBench, curve, operation)),
      ...["msm_G1", "msm_G2", "pairing"].map((operation) => curvePanels(zkBench, curve, operation)),
    ]),
    machinePanels(zkBench),
    ...["prove", "setup", "verify"].map((id) => exponentiationPanels(zkBench, id)),
    ...["prove", "setup", "verify", "memory"].map((id) => sha256Panels(zkBench, id)),
    proofSizePanels(zkBench),
    ...["sha256", "exponentiate"].flatMap((statement) =>
      ["prove", "memory"].map((id) => machineRatioPanels(zkBench, statement, id)),
    ),
  ];
  return [
    HAS_SHARED ? upstream : upstream.map(([, ours]) => ours ?? []),
    CURVES.map((curve) => estimatorPanels(zkBench, curve)),
    alephZeroPanels(alephZero),
    ["native", "browser"].map((runtime) =>
      MIMC_METRICS.map((id) => mimcPanels(elHajj, id, runtime)),
    ),
    starkOptions(elHajj.paper).map((option) =>
      Object.keys(EFFECTS).map((effect) => sweepPanel(elHajj, option, effect)),
    ),
    Object.keys(ISEKAI_METRICS).map((id) => isekaiPanel(isekai, id)),
    ["prove", "verify"].map((id) => sp1Panels(sp1, id)),
  ].flat(3);
}

describe("every chart of every study", () => {
  test("has figures, and a title that says whose they are and on what machine", () => {
    for (const { chart } of everyPanel()) {
      expect(chart.data.length, chart.title).toBeGreaterThan(0);
      expect(chart.title).toMatch(
        /^(?:Published|Ours): .*, on (?:(?:four )?AWS|AMD|Intel|Apple|three laptops|a machine that the paper does not name)/,
      );
    }
  });

  test("marks the size that its verdict speaks of", () => {
    const marked = everyPanel().filter(({ answer }) => answer?.startsWith("At "));
    expect(marked.length).toBeGreaterThan(20);
    for (const { chart } of marked)
      expect(
        chart.data.map(({ x }) => x),
        chart.title,
      ).toContain(chart.at);
  });

  test("gives each line a look of its own", () => {
    for (const { chart } of everyPanel().filter(({ chart }) => chart.kind === "lines")) {
      const byLook = group(
        chart.data,
        (datum) => JSON.stringify([printColour(datum.colour), markerOf(datum), datum.estimate]),
        ({ series }) => series,
      );
      expect(byLook.size, chart.title).toBe(seriesOf({ chart }).length);
    }
  });
});

describe.skipIf(!HAS_SHARED)(needsShared("zk-Bench's figures"), () => {
  test("Figure 4 leaves out ffjavascript, and marks the time that is of the wrong field", () => {
    const [theirs] = fieldPanels(zkBench, "bls12_381", "mul_ff");
    expect(seriesOf(theirs).filter((name) => /ffjavascript|icicle/i.test(name))).toEqual([]);
    expect(seriesOf(theirs).filter((name) => name.startsWith("gnark"))).toHaveLength(4);
    expect(pointOf(theirs, "gnark-crypto, AWS m5.2xlarge").note).toContain("base field");
  });

  test("Figure 6 has pairing_ce second, as the paper does, and names what the paper leaves out", () => {
    const [theirs] = curvePanels(zkBench, "bn254", "msm_G1");
    expect(seriesOf(theirs).sort()).toEqual(["ffjavascript", "gnark-crypto", "pairing_ce"]);
    expect(["gnark-crypto", "pairing_ce"].map((name) => seconds(theirs, name, 2 ** 20))).toEqual([
      "0.22",
      "0.85",
    ]);
    expect(theirs.answer).toMatch(/^At 2\^20.*gnark-crypto is fastest.* as pairing_ce/);
    expect(theirs.chart.title).toContain("m6i.8xlarge");
    expect(theirs.chart.notes.join()).toContain("also has arkworks");
  });

  test("Figure 8 has the times that the paper's text quotes", () => {
    const [setup] = sha256Panels(zkBench, "setup");
    expect(seconds(setup, "gnark Groth16, lookups", 8192)).toBe("220.17");
    expect(seconds(setup, "gnark PLONK, lookups", 8192)).toBe("62.50");
    expect(seriesOf(setup)).not.toContain("gnark Groth16");
    const [prove] = sha256Panels(zkBench, "prove");
    expect(
      ["gnark Groth16, BLS12-381, lookups", "rapidsnark", "bellman, BLS12-381", "snarkjs"].map(
        (name) => seconds(prove, name, 16384),
      ),
    ).toEqual(["17.10", "8.24", "25.81", "134.20"]);
  });

  test("Figure 8's crosses are on the paper's PLONK circuit", () => {
    const [{ chart }] = sha256Panels(zkBench, "prove");
    expect(
      chart.data.filter(({ failure }) => failure).map(({ series, x }) => `${series} ${x}`),
    ).toEqual([
      "gnark PLONK, BLS12-381, lookups 16384",
      "gnark PLONK, BLS12-381, lookups 32768",
      "gnark PLONK, lookups 16384",
      "gnark PLONK, lookups 32768",
    ]);
  });

  test("Figure 9 keeps the published encodings, where ours has the bytes that are sent", () => {
    const [theirs, ours] = proofSizePanels(zkBench);
    const bytes = (panel, name) => pointOf(panel, name, 1024).value;
    expect(["gnark Groth16", "halo2 (PSE)"].map((name) => bytes(theirs, name))).toEqual([344, 992]);
    expect(bytes(ours, "gnark Groth16")).toBe(164);
    expect(seriesOf(theirs).join()).not.toContain("bellman");
    expect(theirs.chart.notes.join()).toContain("sizes in memory");
  });

  test("Figure 10 divides the CPU-optimised machine's figure by the other's", () => {
    const [memory] = machineRatioPanels(zkBench, "exponentiate", "memory");
    expect(pointOf(memory, "rapidsnark", 2 ** 15).value).toBeCloseTo(226 / 157, 1);
  });

  test("a prover looks the same in the paper's chart and in ours", () => {
    const [theirs, ours] = exponentiationPanels(zkBench, "prove");
    for (const name of ["gnark Groth16", "gnark PLONK", "snarkjs"]) {
      const { colour, marker } = pointOf(theirs, name, 1024);
      expect(pointOf(ours, name, 1024)).toMatchObject({ colour, marker });
    }
  });
});

test("zk-Bench's Table 3 has the paper's worst error, and its whole milliseconds", () => {
  const [theirs] = estimatorPanels(zkBench, "bn254");
  expect(theirs.answer).toContain("within 32%");
  expect(pointOf(theirs, "Measured", 10)).toMatchObject({ value: 3e6, resolution: 1e6 });
});

test("our chart of Aleph Zero's steps has all five", () => {
  const [theirs, ours] = alephZeroPanels(alephZero);
  const steps = (arity) => ["baseline", "threads", `arity ${arity}`, "Poseidon2, arity 7", "α = 7"];
  expect(seriesOf(theirs)).toEqual(steps(8));
  expect(seriesOf(ours)).toEqual(steps(6));
  expect(ours.chart.data.map(({ threads }) => threads)).toEqual([1, 2, 2, 2, 2]);
});

test("the two steps that we add have a chart of their own, if a ranked run has them", () => {
  const addedChartWith = (marks) => {
    const marked = records.map((one) => (one.runtime.kind === "browser" ? { ...one, marks } : one));
    return alephZeroPanels({ ...alephZero, runs: runsOf(marked) })[3];
  };
  expect(addedChartWith(["busy"])).toBeUndefined();
  const added = addedChartWith([]);
  expect(seriesOf(added)).toEqual([
    "α = 7",
    "tuned prover (added)",
    "tuned prover and circuit (added)",
  ]);
  expect(added.chart.data.map(({ version }) => version)).toEqual(["0.5.3", "0.6.0", "0.6.0"]);
});

describe("El-Hajj and Oude Roelink", () => {
  test("ours has the paper's four implementations, on its curves and at its sizes", () => {
    const [theirs, ours] = mimcPanels(elHajj, "prove", "native");
    const places = ({ chart }) =>
      chart.data.map(({ series, x, about, colour, marker }) =>
        [series, x, about.curve, colour, marker].join(),
      );
    expect(places(theirs)).toHaveLength(20);
    expect(places(ours)).toEqual(places(theirs));
  });

  test("an implementation that we lack is named", () => {
    const [, ours] = mimcPanels(elHajj, "prove", "browser");
    expect(ours.chart.notes).toContain("We have no such figure for gnark SNARK (G).");
  });

  test("proof sizes stay as published", () => {
    const [theirs] = mimcPanels(elHajj, "proof", "native");
    expect(pointOf(theirs, "gnark SNARK (G)", 15).value).toBe(484);
  });
});

describe("a published figure keeps its rounding", () => {
  test.each([
    [[0, 2.6e9, 416e9], 1e8],
    [[6500e6, 1380e6], 1e7],
    [[437, 437], 1],
    [[], 1],
  ])("%j is to the nearest %d", (figures, step) => {
    expect(roundingOf(figures)).toBe(step);
  });

  test("isekai's 0.0 s is under a tenth of a second", () => {
    const point = pointOf(isekaiPanel(isekai, "verify"), "Groth16", 1767);
    expect(figureText(point, "time")).toMatch(/^< (?:100 ms|0\.1 s)$/);
  });

  test("SP1's times are to the minute above an hour, and to the second below", () => {
    const [{ chart }] = sp1Panels(sp1, "prove");
    expect(chart.data.map(({ resolution }) => resolution / 1e9)).toEqual([1, 60, 60, 60, 60, 60]);
  });
});
