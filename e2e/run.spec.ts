import { BRIEF, finished, LONG, run } from "./running.ts";
import { downloaded, expect, test } from "./site.ts";

test("the browser proves and verifies on a pool of two threads", async ({ page }) => {
  const bundles = [];
  page.on("request", (request) => request.url().endsWith(".wasm") && bundles.push(request.url()));
  await page.goto("run/?only=merkle/poseidon2-a7&threads=2&samples=1");
  await expect(page.getByRole("status")).toContainText("For steady figures");
  expect(bundles).toEqual([]);
  await run(page);
  await expect(page.getByRole("progressbar")).toBeVisible();
  await finished(page);
  const result = page.getByRole("region", { name: "Result", exact: true });
  await expect(result).toContainText(/Proved and verified .* on 2 threads.*once warm/);
  await expect(result).toBeInViewport({ ratio: 1 });
  await expect(page.getByText("good for benchmarks only: anyone")).toBeVisible();
  const { provers, runtime } = JSON.parse(await downloaded(page, "Download the record"));
  expect([runtime.name, provers[0].threads, provers[0].phases.map(({ name }) => name)]).toEqual([
    "chromium",
    2,
    ["setup", "prove", "verify"],
  ]);
});

test("field, MSM and FFT run in both libraries, at each thread count", async ({ page }) => {
  const only = ["arkworks", "halo2"].map((name) => `field/${name},msm/${name},fft/${name}`);
  await page.goto(`run/?only=${only}&threads=1,2&min=8&max=8&samples=2`);
  await run(page);
  await finished(page);
  const { series } = JSON.parse(await downloaded(page, "Download the record"));
  const expected = ["add_ff 1", "mul_ff 1", "invert 1", "msm_G1 1", "msm_G1 2", "fft 1", "fft 2"];
  for (const library of ["arkworks", "halo2_curves"]) {
    expect(
      series
        .filter((one) => one.library === library)
        .map(({ operation, threads }) => `${operation} ${threads}`),
    ).toEqual(expected);
  }
  expect(series.every(({ points }) => points[0].samples.length === 2)).toBe(true);
});

test("Cancel leaves no worker, and the next run works", async ({ page }) => {
  await page.goto("run/?only=merkle/poseidon2-a7&threads=2&samples=100&max=8");
  await run(page);
  await expect(page.getByRole("status")).toContainText("first proof", LONG);
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByRole("status")).toHaveText("Cancelled.", { timeout: 1000 });
  await expect(page.getByRole("button", { name: "Run", exact: true })).toBeFocused();
  await expect.poll(() => page.workers().length).toBe(0);
  await page.getByLabel("Poseidon2, arity 7, α = 7").uncheck();
  await page.getByLabel("arkworks FFT").check();
  await run(page);
  await finished(page);
});

test("wrong parameters fail that workload by name, and the rest still runs", async ({
  page,
  context,
}) => {
  await context.route("**/*.bin", (route) => route.fulfill({ body: Buffer.from([10, 0, 0, 0]) }));
  await page.goto("run/?only=merkle/poseidon2-a7,fft/halo2&threads=1&samples=1&max=8");
  await run(page);
  await finished(page, "Finished, with 1 failure.");
  await expect(page.getByRole("alert")).toContainText("merkle/poseidon2-a7");
  await expect(page.getByRole("cell", { name: "fft(2^8)" })).toBeVisible();
});

test("a run that is cancelled among its proofs is marked, and gives no rank and no verdict", async ({
  page,
}) => {
  await page.goto("run/?only=merkle/poseidon2-a7&samples=100");
  await run(page);
  await expect(page.getByRole("status")).toContainText(/proof ([2-9]|\d\d) of 100/, LONG);
  const asked = page.waitForEvent("dialog").then((dialog) => dialog.dismiss());
  await page.getByRole("link", { name: "Import" }).click({ noWaitAfter: true });
  await asked;
  await page.getByRole("button", { name: "Cancel" }).click();
  const result = page.getByRole("region", { name: "Result", exact: true });
  await expect(result).toContainText("Not ranked. The run was stopped before its end.");
  await expect(result).not.toContainText("ranks");
  await page.goto("devices/");
  await expect(page.getByRole("status")).toContainText(/Yours took .*, not ranked/);
  await page.goto("circuit/?kind=plonkish&k=10&columns=9&degree=8");
  await expect(page.getByRole("status", { name: "The answer" })).toContainText("Will it prove");
  await expect(page.getByRole("region", { name: "This device" })).not.toContainText(
    "Will it prove",
  );
});

test("a link's threads are capped at the device's, unless the visitor asks, and that run is marked", async ({
  page,
}) => {
  await page.addInitScript(() =>
    Object.defineProperty(navigator, "hardwareConcurrency", { value: 2 }),
  );
  await page.goto(`run/?${BRIEF}&threads=3`);
  const measured = async () => {
    await run(page);
    await finished(page);
    const { series, marks = [] } = JSON.parse(await downloaded(page, "Download the record"));
    return [series[0].threads, marks.includes("oversubscribed")];
  };
  expect(await measured()).toEqual([2, false]);
  await page.getByRole("button", { name: "Use 3 anyway" }).click();
  expect(await measured()).toEqual([3, true]);
});

test("a formula that this device cannot price yet links to the run that it needs, and back", async ({
  page,
}) => {
  await page.goto("run/?only=msm/halo2&min=8&max=8&samples=1");
  await run(page);
  await finished(page);
  await page.goto("?f=groth16_prove(2^9)&machine=this_device@chromium");
  await page.getByRole("link", { name: "Measure what it lacks" }).click();
  await page.getByText("Choose workloads").click();
  await page.getByLabel("Largest size").selectOption("2^10");
  await run(page);
  await finished(page);
  await page.getByRole("link", { name: "Back to your formula" }).click();
  await expect(page.getByRole("region", { name: "Result" })).toContainText(
    /\d m?s.*arkworks, This device/,
  );
});

test("the default run predicts its own proofs, and makes this device a machine", async ({
  page,
}) => {
  await page.goto("run/?samples=3");
  await page.getByText("Choose workloads").click();
  await expect(page.getByLabel("Plan")).toHaveValue("Custom");
  await page.getByLabel("Plan").selectOption("Default");
  await expect(page.getByLabel("Samples")).toHaveValue("5");
  await run(page);
  await finished(page);
  await page.getByText("Every figure").click();
  const proofs = page.getByRole("region", { name: "Merkle proofs" });
  const headings = await proofs.getByRole("columnheader").allInnerTexts();
  const estimates = proofs.locator(`tbody td:nth-child(${headings.indexOf("Estimated") + 1})`);
  // The stock prover and ours each have a recipe.
  await expect(estimates.filter({ hasText: /^[\d.]+ m?s$/ }).nth(1)).toBeVisible();
  await page.getByRole("link", { name: "Price a formula" }).click();
  await expect(page.getByLabel("Machine")).toHaveValue("this_device@chromium");
  await expect(page.locator("output")).toContainText(/\d ms/);
  await page.goto("import/");
  await expect(page.getByText("This device, in Chromium")).toHaveCount(1);
});

test("the explorer proves each circuit of its grid, and shows its shape", async ({ page }) => {
  await page.goto("run/?arity=3,8&alpha=7&leaves=16&samples=1");
  await page.getByRole("button", { name: "Run 3 circuits" }).click();
  await finished(page);
  const rows = page.getByRole("region", { name: "Merkle proofs" }).locator("tbody tr");
  await expect(rows.locator("td:first-child")).toHaveText([
    "Poseidon, arity 3, α = 7",
    "Poseidon, arity 8, α = 7",
    "Poseidon2, arity 3, α = 7",
  ]);
  // Six levels of 8 full and 54 partial rounds, and the input's row.
  const cells = await rows.nth(1).getByRole("cell").allInnerTexts();
  expect(cells.slice(13, 17)).toEqual(["378 of 2^9", "128", "10", "9"]);
  const { provers } = JSON.parse(await downloaded(page, "Download the record"));
  for (const { phases } of provers) expect(phases[1].peak_memory_bytes).toBeGreaterThan(2 ** 22);
});

test("the steps stand beside the published times", async ({ page }) => {
  await page.goto("run/");
  await page.getByText("Choose workloads").click();
  await page.getByLabel("Plan").selectOption("Steps");
  await expect(page).toHaveURL(/baseline/);
  await page.goto(page.url().replace("samples=3", "samples=1"));
  await run(page);
  await finished(page);
  const steps = page.getByRole("table", { name: "Steps" });
  await expect(steps.locator("td:last-child")).toHaveText([
    "6.50 s",
    "3.70 s",
    "2.15 s",
    "1.75 s",
    "1.38 s",
    "our own step",
    "our own step",
  ]);
});
