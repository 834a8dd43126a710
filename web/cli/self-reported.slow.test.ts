// A record that nobody has checked changes no figure of another machine.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readSources } from "../../scripts/ingest/sources.ts";
import { zkgauge } from "../../test-support/command.ts";
import { estimatorOf, scratch } from "../../test-support/fixtures.ts";
import { isSized } from "../core/catalog/catalog.ts";

const { records } = await readSources(undefined);
const shipped = estimatorOf(...records);

/** Every series of ours, with two more sizes that each take 20 times as long as the last. */
function outlandish(kind, id) {
  const ours = records.filter(({ control }) => !control).flatMap(({ series }) => series);
  const distinct = new Map(
    ours.map((one) => [[one.curve, one.library, one.operation, one.threads].join(), one]),
  );
  const series = [...distinct.values()].map((one) => {
    const points = one.points.map(({ size, time }) => ({ size, time }));
    const { size, time } = points.at(-1);
    const more = [1, 2].map((k) => ({ size: size * 2 ** k, time: time * 20 ** k }));
    return { ...one, points: isSized(one.operation) ? [...points, ...more] : points };
  });
  const browser = records.find(({ runtime }) => runtime.kind === "browser");
  const source = { kind, title: "A stranger" };
  return { ...browser, machine: { id, label: id }, source, series, provers: [], failures: [] };
}

const FORMULAS = ["msm_G1(2^23)", "fft(2^24)", "groth16_prove(2^22)"];
const on = (selections) =>
  selections.flatMap((selection) =>
    FORMULAS.flatMap((formula) => [
      { formula, ...selection },
      { formula, ...selection, cores: 16 },
    ]),
  );
const ids = shipped.index.configurations.map(({ curve, library, machine }) => ({
  curve,
  library,
  machine,
}));
const named = on(ids);
const defaults = on([
  {},
  ...ids.map(({ library }) => ({ library })),
  ...ids.map(({ curve }) => ({ curve })),
]);

/** A query that only the new machine can price has no figure to keep. */
function expectSameFigures(before, after) {
  const priced = [...before.keys()].filter((i) => before[i].amount);
  const figures = (answers) =>
    priced.map((i) => ({ amount: answers[i].amount, on: answers[i].configuration }));
  expect(priced.length).toBeGreaterThan(100);
  expect(figures(after)).toEqual(figures(before));
}

test.each([
  ["submitted", [...named, ...defaults]],
  ["imported", named],
])("in the dataset, as %s", async (kind, queries) => {
  const answers = (estimator) => Promise.all(queries.map((query) => estimator.estimate(query)));
  const joined = estimatorOf(...records, outlandish(kind, "stranger"));
  expectSameFigures(await answers(shipped), await answers(joined));
});

test.each(["submitted", "imported"])("given to --data, as %s", (kind) => {
  const folder = scratch();
  // With two machines, neither becomes the default.
  for (const id of ["one", "other"])
    writeFileSync(join(folder, `${id}.json`), JSON.stringify(outlandish(kind, id)));
  const input = [...named, ...defaults].map((query) => JSON.stringify(query)).join("\n");
  const answers = (...flags) => {
    const { stdout, stderr, status } = zkgauge(["estimate", "--batch", "-", ...flags], {
      input,
      maxBuffer: 2 ** 27,
    });
    expect(status, stderr).toBe(0);
    return stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  };
  expectSameFigures(answers(), answers("--data", folder));
});
