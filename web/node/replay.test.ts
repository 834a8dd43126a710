// What is published of a device's runs is sent back in, and must leave that device's results alone.
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { browserRun, scratch } from "../../test-support/fixtures.ts";
import { RELEASE, released, releasedText } from "../../test-support/release.ts";
import { buildDataset } from "../core/dataset/dataset.ts";
import { storedDevices } from "../core/dataset/devices.ts";
import { pack, unpack } from "../core/records/packing.ts";
import { parseRecord } from "../core/records/records.ts";
import { signed } from "../core/records/signature.ts";
import {
  acceptSubmission,
  asLinked,
  asSubmitted,
  fingerprint,
} from "../core/records/submission.ts";
import { Tally } from "../core/submissions/tally.ts";
import { Submissions } from "./submissions.ts";

const [OWNER, STRANGER] = [1, 2].map((byte) => new Uint8Array(32).fill(byte));
const [PROOF] = released("format-2/browser.json").provers;

const proved = (ms) => [
  { ...PROOF, phases: [{ name: "prove", time: ms * 1e6, samples: [ms * 1e6] }] },
];
const runAt = (hour, ms) =>
  browserRun(ms, { format: 3, recorded_at: `2024-01-02T${hour}:00:00.000Z`, provers: proved(ms) });
const accepted = (record) => acceptSubmission(JSON.stringify(record));
const submission = (run, key = OWNER) => accepted(signed(asSubmitted(run), key));

function collecting(folder = scratch()) {
  const kept = new Submissions(folder);
  const read = (file) => parseRecord(readFileSync(join(folder, file), "utf8"), file).record;
  const records = () => kept.files().map(read);
  return {
    kept,
    post: (record) => kept.add(accepted(record)).status,
    records,
    /** The proving times, in ms, that a record's own machine has. */
    shown: ({ machine }) =>
      storedDevices(records())
        .filter(({ id }) => id === `${machine.id}@chromium`)
        .map(({ runs }) => runs.find(({ workload }) => workload === PROOF.circuit).ns / 1e6),
  };
}

test("a device's signed runs are one device, and its latest run counts in any order of arrival", () => {
  const runs = [10, 11, 12, 13].map((hour) => submission(runAt(hour, hour * 10)));
  const { post, shown } = collecting();
  for (const run of runs.toReversed()) post(run);
  expect(shown(runs[0])).toEqual([130]);
});

const changed = (record) => ({ ...record, date: "2024-06-01", provers: proved(999) });

test.each([
  ["with other times and a later date", changed],
  ["without its signature", (one) => ({ ...changed(one), signature: undefined })],
  ["under another key", (one) => signed(changed(one), STRANGER)],
  [
    "with another key's signature",
    (one) => ({ ...signed(changed(one), STRANGER), machine: one.machine }),
  ],
  ["with only a later time", (one) => ({ ...one, recorded_at: "2024-01-02T23:00:00.000Z" })],
  ["as it is", (one) => one],
])("an earlier record, posted back %s, changes nothing of its device", async (_, change) => {
  const [first, second] = [submission(runAt(10, 100)), submission(runAt(11, 200))];
  const { post, shown, records } = collecting();
  for (const run of [first, second]) post(run);
  const own = () =>
    buildDataset(records()).configurations.filter(({ machine }) =>
      machine.startsWith(first.machine.id),
    );
  const before = own();
  // An issue's body holds the same record that the collector serves.
  post(change(JSON.parse(await unpack(await pack(first)))));
  expect([shown(first), own()]).toEqual([[200], before]);
});

test("a link or a download submits nothing as the device, and a link does not block its run", () => {
  const [first, later] = [submission(runAt(10, 100)), runAt(11, 200)];
  const { post, shown } = collecting();
  post(first);
  post(accepted(asLinked(later)));
  post(signed(runAt(12, 300), OWNER));
  expect(shown(first)).toEqual([100]);
  expect([post(submission(later)), shown(first)]).toEqual(["added", [200]]);
});

test("a run that the site was built with keeps its name when it is posted under another", () => {
  const built = submission(runAt(10, 100));
  const copy = submission({ ...built, machine: { id: "x", label: "Copy" } }, STRANGER);
  const tally = new Tally([]);
  for (const record of [built, copy]) tally.add(record, fingerprint(record));
  expect(tally.summaries()).toMatchObject([{ record: { machine: { label: "Toy phone" } } }]);
});

test("a folder of format 2 keeps its device, which its published names cannot join", async () => {
  const folder = scratch();
  cpSync(join(RELEASE, "format-2/collector"), folder, { recursive: true });
  const { kept, post, shown, records } = collecting(folder);
  const tally = new Tally([]);
  kept.addTo(tally);
  expect(tally.summaries()).toMatchObject([
    { device: { source: "Median of 2 self-reported runs on 1 device" } },
  ]);
  const [old] = records();
  const before = shown(old);
  const link = JSON.parse(await unpack(releasedText("format-2/link.txt")));
  expect([post(link), post(released("format-2/browser.json"))]).toEqual(["duplicate", "duplicate"]);
  expect(post({ ...old, provers: proved(999) })).toBe("added");
  expect([before.length, shown(old)]).toEqual([1, before]);
});
