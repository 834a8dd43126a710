import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { inRoot } from "../../../scripts/tools/paths.ts";
import { browserRun, series } from "../../../test-support/fixtures.ts";
import { filesUnder } from "../../node/files.ts";
import { machineOf } from "../dataset/dataset.ts";
import { issueLink, pack, unpack } from "./packing.ts";
import { acceptSubmission } from "./submission.ts";

const accept = (record) => acceptSubmission(JSON.stringify(record));
const only = (operation, ...points) => ({ series: [series(operation, 0, { points })] });

test("a submission is self-reported and a machine of its own, whatever it claims", () => {
  const accepted = accept(
    browserRun(0, {
      machine: { id: "aws_m6i.8xlarge", label: "Toy phone" },
      source: { kind: "measured", title: "The maintainers" },
    }),
  );
  expect(accepted.source.kind).toBe("submitted");
  expect(machineOf(accepted)).toMatchObject({
    id: expect.stringMatching(/^toy_phone_[0-9a-f]{20}@chromium$/),
    label: "Toy phone, in Chromium (self-reported)",
  });
  expect(accept(accepted)).toEqual(accepted);
  expect(accept(browserRun(1)).machine.id).not.toBe(accepted.machine.id);
});

test("the project's own browser runs would be accepted", () => {
  const runs = filesUnder(inRoot("data/results"))
    .map((path) => JSON.parse(readFileSync(path, "utf8")))
    .filter(({ runtime, source }) => runtime.kind === "browser" && source.kind === "measured");
  expect(runs).not.toEqual([]);
  for (const run of runs) expect(accept(run).series).toEqual(run.series);
});

test.each([
  [{ runtime: { kind: "native" } }, /not a run in a browser/],
  [{ machine: { id: "x" } }, /no name/],
  [{ date: "2999-01-01" }, /in the future/],
  [{ series: [] }, /results|series/],
  [{ format: 4 }, /from a later zkgauge/],
  [only("mul_ff", { size: 1, time: 50 }), /mul_ff\(1\) lacks its samples/],
  [only("mul_ff", { size: 1, time: 50, samples: [50, 90, 91] }), /not the median/],
  [only("fft", { size: 2 ** 20, time: 9, samples: [9] }), /faster than any browser/],
  [
    only("fft", { size: 2, time: 90, samples: [90] }, { size: 4, time: 9e5, samples: [9e5] }),
    /the time changes/,
  ],
  [{ source: { kind: "measured", title: "x".repeat(300_000) } }, /larger than 256 KiB/],
])("refusal %#: %s", (change, reason) =>
  expect(() => accept(browserRun(0, change))).toThrow(reason),
);

test("a packed record comes back whole from any text around it", () =>
  fc.assert(
    fc.asyncProperty(fc.string({ unit: "grapheme" }), async (label) => {
      const record = browserRun(0, { machine: { id: "x", label } });
      const text = `### Result\r\n\`\`\`\r\n${await pack(record)}\r\n\`\`\`\r\nThanks!`;
      expect(JSON.parse(await unpack(text))).toEqual(record);
    }),
  ));

test("a missing, cut or ballooning code is refused", async () => {
  await expect(unpack("Hello")).rejects.toThrow(/no record here/);
  await expect(unpack((await pack(browserRun())).slice(0, -9))).rejects.toThrow(/cut short/);
  const text = await unpack(`zkgauge1.${deflateSync(" ".repeat(2 ** 25)).toString("base64url")}`);
  expect(text.length).toBeLessThan(2 ** 22);
  expect(() => acceptSubmission(text)).toThrow(/larger than/);
});

test("an issue's address keeps the device's name as text, and stays within GitHub's limit", () => {
  const short = new URL(issueLink("owner/name", "a&body=b #1", "code").url);
  expect([short.pathname, ...short.searchParams.values()]).toEqual([
    "/owner/name/issues/new",
    "Benchmark result: a&body=b #1",
    "```\ncode\n```\n",
  ]);
  const long = issueLink("owner/name", "A device", "x".repeat(8000));
  expect([long.hasRecord, long.url.length < 200]).toEqual([false, true]);
});
