import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { csvParse } from "d3-dsv";
import { expect, test } from "vitest";
import { record, scratch, series } from "../../test-support/fixtures.ts";
import { HAS_SHARED, needsShared, SHARED } from "../../test-support/shared.ts";
import { datasetDate } from "../../web/core/catalog/provers.ts";
import { oneOfMany } from "../bench/made-up.ts";
import { readSources, readSubmissions } from "../ingest/sources.ts";
import { writeDataset } from "./write-dataset.ts";
import { writeSubmissions } from "./write-submissions.ts";

test("the exports date each upstream figure by its library", async () => {
  const libraries = ["arkworks", "icicle-cpu", "icicle-cuda"];
  const upstream = record(
    "box",
    libraries.map((library) => series("mul_ff", 20, { library, origin: "a.json" })),
    {
      source: { kind: "upstream", title: "zkalc", dataset: "zkalc" },
      provers: [{ prover: "gnark_groth16", phases: [{ name: "prove", time: 1 }] }],
    },
  );
  const folder = scratch();
  writeDataset(folder, { ...(await readSources(undefined)), records: [upstream] });
  const datesIn = (file) =>
    csvParse(readFileSync(join(folder, file), "utf8")).map((row) => row.date);
  expect(datesIn("dataset.csv")).toEqual(["2023", "2025-05", "2025-05"]);
  expect(datesIn("provers.csv")).toEqual(["2023"]);
});

test.skipIf(!HAS_SHARED)(needsShared("no library of zkalc is dated before its compiler"), () => {
  const path = `${SHARED}/upstream/zkalc/frontend/data/libraries.json`;
  const compiled = Object.entries(JSON.parse(readFileSync(path, "utf8"))).flatMap(([id, about]) => {
    const year = /(\d{4})-\d\d-\d\d/.exec(about["compiler/interpreter"])?.[1];
    return year ? [[id, Number(year)]] : [];
  });
  expect(compiled.map(([id]) => id)).toContain("icicle-cuda");
  for (const [id, year] of compiled)
    expect(Number.parseInt(datasetDate("zkalc", id), 10), id).toBeGreaterThanOrEqual(year);
});

test("a submission among the results is summed up, whatever its file's name, and a broken one stops the build", async () => {
  const [results, site] = [scratch(), scratch()];
  const save = (name, content) => writeFileSync(join(results, name), JSON.stringify(content));
  save(`submitted-${"0".repeat(32)}.json`, oneOfMany(0, 1));
  save("renamed.json", oneOfMany(1, 1));
  save("ours.json", record("box", [series("mul_ff", 20)]));
  await writeSubmissions(site, [], readSubmissions(results));
  const devices = JSON.parse(readFileSync(join(site, "submissions/devices.json"), "utf8"));
  expect(devices).toMatchObject([{ source: "Median of 2 self-reported runs on 2 devices" }]);
  save(`submitted-${"1".repeat(32)}.json`, { format: 3 });
  expect(() => [...readSubmissions(results)]).toThrow(/submitted-1+\.json/);
});
