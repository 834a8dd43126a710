// Jobs that visitors come with, each done as a newcomer would, and the pages that answer them.
import { browserRun } from "../test-support/fixtures.ts";
import { HAS_SHARED, needsShared } from "../test-support/shared.ts";
import { finished } from "./running.ts";
import { downloaded, expect, inStore, test } from "./site.ts";

test(
  needsShared("the cheapest machine and library for a Groth16 proof of 2^22 constraints"),
  async ({ page, full }) => {
    test.skip(!HAS_SHARED);
    await page.goto(full.url);
    await page.getByRole("button", { name: "Cheapest machine" }).click();
    await expect(page.getByRole("textbox", { name: "Formula" })).toContainText("2^22");
    const rows = page.getByRole("region", { name: "Ranking" }).locator("tbody tr");
    await expect(rows.first()).toHaveText(/^gnark-crypto 0\.11\.1.*, AWS .*\$0\.00\d+.*[a-z]1×/);
    expect(await rows.count()).toBeGreaterThan(8);
  },
);

test("the hash and arity that prove within 2 s on this device", async ({ page }) => {
  await page.goto("devices/");
  await page.getByRole("link", { name: "run some circuits" }).click();
  const tick = (group, name, isOn) =>
    page.getByRole("group", { name: group }).getByLabel(name, { exact: true }).setChecked(isOn);
  await tick("Arity", "4", false);
  await tick("Arity", "6", false);
  await tick("Leaves, at least", "2^16", true);
  await tick("Leaves, at least", "2^36", false);
  await page.getByLabel("Samples").selectOption("3");
  await page.getByRole("button", { name: "Run 2 circuits" }).click();
  await finished(page);
  // Other tests may keep this machine busy, and a run that is marked for that is not ranked.
  const [record] = await inStore(page, []);
  await inStore(page, [[`${record.recorded_at} unmarked`, { ...record, marks: undefined }]]);
  await page.goto(`devices/?workload=${record.provers[0].circuit}`);
  const figure = page.getByRole("figure", { name: /Warm proofs on This device.*\(yours\)/ });
  await expect(figure).toContainText(/ithin 2\.00 s/);
  // No test depends on the device's speed, so these limits are far to either side of it.
  await page.getByLabel("Within (s)").fill("1000");
  await expect(figure).toContainText(/Within .*Poseidon2, arity 7, α = 5 at 65,536 leaves/);
  await page.getByLabel("Within (s)").fill("0,001");
  await expect(figure).toContainText("Within 1.00 ms: none of these.");
});

test("a LaTeX table of a formula in n on three curves", async ({ page }) => {
  await page.goto("");
  await page.getByRole("textbox", { name: "Formula" }).fill("3*msm_G1(n) + fft(4n)");
  await page.getByRole("button", { name: "Sweep" }).click();
  await page.getByLabel("Lines").selectOption("Each curve");
  for (const curve of ["BN254", "BLS12-381", "BLS12-377"])
    await page.getByRole("checkbox", { name: curve }).check();
  await expect(page.locator("g[data-line]")).toHaveCount(3);
  await page.getByRole("button", { name: "As a table" }).click();
  expect(await downloaded(page, "LaTeX")).toMatch(
    /n & BLS12-377 & BLS12-381 & BN254 \\\\[\s\S]*\$2\^\{20\}\$( & [^&]+){3} \\\\/,
  );
});

test("a submitted device appears once, as text, and counts if it crashed", async ({
  page,
  collecting,
}) => {
  const run = {
    framework: "halo2_axiom",
    system: "halo2_kzg",
    curve: "bn254",
    // Not the proof that the page usually opens on.
    circuit: "merkle/poseidon2",
    size: 2 ** 36,
    size_unit: "leaves",
  };
  const record = browserRun(0, {
    machine: { id: "x", label: "<img src=x>" },
    provers: [{ ...run, phases: [], failure: "out of memory" }],
  });
  const headers = { origin: collecting.url.slice(0, -1) };
  for (const _ of [1, 2])
    await page.request.post(`${collecting.url}submissions/`, { headers, data: record });
  await page.goto(`${collecting.url}devices/?kind=submitted`);
  await expect(page.getByRole("status")).toContainText(
    "0% prove within 2.00 s: 0 of 1 device, counting 1 that crashed.",
  );
  await expect(page.getByRole("region", { name: /^Ranking/ }).locator("tbody tr")).toHaveText(
    /^<img src=x>.*failed$/,
  );
});

test("ten thousand devices draw no more than a few", async ({ page }) => {
  const devices = Array.from({ length: 10_000 }, (_, i) => ({
    id: `${i}`,
    label: `Made-up ${i}`,
    kind: "submitted",
    source: "a test",
    runs: [
      {
        workload: "merkle/poseidon2-a7",
        ...(i % 10 ? { ns: i * 1e6 } : { failure: "out of memory" }),
      },
    ],
  }));
  await page.route("**/submissions/devices.json", (route) => route.fulfill({ json: devices }));
  await page.goto("devices/?kind=submitted&within=5");
  await expect(page.getByRole("status")).toContainText(
    "45% prove within 5.00 s: 4,500 of 10,000 devices, counting 1,000 that crashed.",
  );
  await page.getByRole("button", { name: "Next rows" }).click();
  await expect(page.getByRole("rowheader")).toHaveCount(50);
  await expect(page.getByRole("rowheader").first()).toContainText("51. Made-up 56");
  await expect(page.locator(".chart svg")).toHaveCount(2);
  expect(await page.locator("svg *").count()).toBeLessThan(600);
});
