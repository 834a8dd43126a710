import { expect, test } from "vitest";
import { readSources } from "../../../scripts/ingest/sources.ts";
import { estimatorOf } from "../../../test-support/fixtures.ts";
import { OPERATIONS } from "../../core/catalog/catalog.ts";
import { searchIn, sectionsOf } from "./entries.ts";

const estimator = estimatorOf(...(await readSources(undefined)).records);
const sections = sectionsOf(await estimator.definitions(), estimator.index);
const entries = sections.flatMap(({ entries }) => entries);
const namesFor = (search) =>
  searchIn(sections)(search).flatMap(({ entries }) => entries.map(({ name }) => name));

test("every operation is there, and each name once", () => {
  expect(namesFor("")).toEqual(expect.arrayContaining(OPERATIONS.map(({ id }) => id)));
  expect(new Set(namesFor("")).size).toBe(entries.length);
});

test("every example is priced, unless its entry says that no machine has it", async () => {
  for (const { name, example, description, settings } of entries) {
    const { error } = await estimator.estimate({
      formula: example,
      usd_per_hour: settings && Number(settings.price),
    });
    expect(error?.kind, `${name}: ${error?.message}`).toBe(
      description.includes("No machine") ? "missing_operation" : undefined,
    );
  }
});

test("a search takes aliases, prose and several words", () => {
  expect(namesFor("multi-scalar multiplication")[0]).toBe("msm_G1");
  expect(namesFor("pairings")[0]).toBe("pairing");
  expect(namesFor("proof of knowledge")).toContain("sigma");
  expect(namesFor("NTT")).toContain("fft");
  expect(namesFor("dory proof-bytes")).toContain("dory_proof_bytes");
  expect(namesFor("dory halo2")).toEqual([]);
});
