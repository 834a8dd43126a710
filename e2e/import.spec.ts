import { mkdirSync, writeFileSync } from "node:fs";
import { browserRun } from "../test-support/fixtures.ts";
import { KEEPINGS, WRITERS } from "../test-support/logs.ts";
import { downloaded, expect, test } from "./site.ts";

const NAME = "<b>=My</b> laptop";
const LOG = WRITERS.criterion([
  { name: "commit/10", ns: 3e6 },
  { name: "commit/12", ns: 9e6 },
  { name: "fft/1024", ns: 5e4 },
  { name: "=<img src=x>", ns: 7 },
]);

const choose = (page, content, name = "bench.txt") =>
  page
    .getByLabel("Choose files")
    .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });

async function add(page, machine) {
  await page.getByLabel("Machine", { exact: true }).fill(machine);
  await page.getByLabel("Library").fill("mine");
  await page.getByLabel("Curve").fill("bn254");
  await page.getByRole("button", { name: "Add the machine" }).click();
}

test("a log becomes a machine, is kept, and can be exported, deleted and imported again", async ({
  page,
}) => {
  await page.goto("import/");
  await choose(page, KEEPINGS["UTF-16 from PowerShell"](LOG));
  await expect(
    page.getByRole("heading", { name: "4 benchmarks from criterion, 3 left out" }),
  ).toBeVisible();
  await expect(page.getByRole("cell", { name: "=<img src=x>" })).toBeVisible();
  await page.getByRole("row", { name: "commit/10" }).getByRole("button", { name: "Map" }).click();
  await page.getByLabel("Its size is").selectOption("2^n");
  await page.getByRole("button", { name: "Add the rule" }).click();
  await expect(page.getByRole("row", { name: "commit/12" })).toContainText("msm_G1(2^12)");
  expect(await downloaded(page, "Download all as CSV")).toContain("\n'=<img src=x>,7");
  await add(page, NAME);

  await page.getByRole("status").getByRole("link", { name: "Price a formula" }).click();
  await expect(page.locator("output")).toHaveText("9.00 ms");
  await expect(page.getByRole("region", { name: "Result" })).toContainText(NAME);
  const calculator = page.url();
  await page.goto("import/");
  await page.getByRole("link", { name: "Compare it with others" }).click();
  await expect(page.getByRole("status")).toContainText("part of any difference is the hardware");
  await expect(page.getByRole("row", { name: /mine \(yours, on / })).toContainText("9.00 ms");
  await expect(page.getByRole("row", { name: /gnark-crypto/ })).toBeVisible();
  await expect(page.locator('g[data-line^="mine"] [data-point]')).toHaveCount(2);

  await page.goto("import/");
  const record = await downloaded(page, "Export JSON");
  expect(await downloaded(page, "Export CSV")).toContain("mine,msm_G1,,4096,9000000");
  page.once("dialog", (dialog) => dialog.accept());
  await page.getByRole("button", { name: "Delete" }).click();
  await expect(page.getByText("None yet.")).toBeVisible();
  await page.goto(calculator);
  await expect(page.locator("output")).toBeEmpty();

  await page.goto("import/");
  await choose(page, record, "record.json");
  await expect(page.getByRole("status")).toContainText(`Added ${NAME}`);
  await page.goto(calculator);
  await expect(page.locator("output")).toHaveText("9.00 ms");
});

test("a pasted table without a unit is refused until it is given one", async ({
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto("import/");
  await page.evaluate(() => navigator.clipboard.writeText("operation\tsize\ttime\nfft\t1024\t1,5"));
  await page.getByLabel("Paste a log").press("ControlOrMeta+V");
  await expect(page.getByRole("alert")).toContainText("line 2: the time 1,5 has no unit");
  await page.getByLabel("The times are in").selectOption("ms");
  await expect(page.getByRole("row", { name: "fft/1024" })).toContainText("1.50 ms");
});

test("a dropped log with two machines gives the chosen one alone", async ({ page }) => {
  await page.goto("import/");
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(
      new File(
        ["cpu: Slow\nBenchmarkFFT/1024 1 900 ns/op\ncpu: Fast\nBenchmarkFFT/1024 1 300 ns/op\n"],
        "go.txt",
      ),
    );
    return transfer;
  });
  await page.getByRole("region", { name: "Logs" }).dispatchEvent("drop", { dataTransfer });
  await page.getByLabel("several runs").selectOption("Fast");
  await add(page, "fast");
  await page.getByRole("status").getByRole("link", { name: "Price a formula" }).click();
  await expect(page.locator("output")).toHaveText("300 ns");
});

test("a whole criterion folder", async ({ page }, info) => {
  const folder = info.outputPath("criterion");
  for (const [run, ns] of [
    ["new", 500],
    ["base", 900],
  ]) {
    mkdirSync(`${folder}/fft/1024/${run}`, { recursive: true });
    writeFileSync(
      `${folder}/fft/1024/${run}/estimates.json`,
      JSON.stringify({ mean: { point_estimate: ns }, std_dev: { point_estimate: 1 } }),
    );
  }
  await page.goto("import/");
  await page.getByLabel("Choose a folder").setInputFiles(folder);
  await expect(page.locator("tbody tr")).toHaveText([/fft\/1024.*500 ns.*fft\(2\^10\)/]);
});

test("with storage switched off, the calculator works and an import is handed back", async ({
  page,
}) => {
  await page.addInitScript(() => Object.defineProperty(window, "indexedDB", { value: undefined }));
  await page.goto("?f=mul_ff");
  await expect(page.locator("output")).toHaveText(/ns/);
  await page.goto("import/");
  await choose(page, LOG);
  await add(page, "box");
  expect(JSON.parse(await downloaded(page, "Download its record")).machine.id).toBe("box");
});

test("a second log adds to a machine, says what it replaces, and compares with the first", async ({
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto("import/");
  const paste = async (...rows) => {
    const text = ["operation,size,time (ms)", ...rows].join("\n");
    await page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await page.getByLabel("Paste a log").press("ControlOrMeta+A");
    await page.getByLabel("Paste a log").press("ControlOrMeta+V");
  };
  await paste("msm_G1,1024,77");
  await paste("msm_G1,1024,10", "msm_G1,4096,30");
  await expect(page.getByRole("row", { name: "msm_G1/1024" })).toContainText("10.0 ms");
  await add(page, "laptop");
  await expect(page.getByRole("status")).toContainText("Added laptop");
  await paste("msm_G1,12,24", "msm_G1,16,400");
  await page.getByLabel("could be exponents").selectOption("exponents");
  await add(page, "laptop");
  await expect(page.getByText(/replaces .*msm_G1\(2\^12\)/)).toBeVisible();
  await expect(page.locator(".machine")).toHaveCount(1);
  await expect(page.getByRole("button", { name: "Delete" })).toHaveCount(2);

  await page.getByText("Compare two runs").click();
  await page.getByLabel("Formula to price").fill("msm_G1(2^12) + 30 ms");
  await expect(
    page.getByText(/msm_G1\(2\^12\) changed most: 20% faster.*10% faster/),
  ).toBeVisible();
  expect(await downloaded(page, "Download as Markdown")).toContain("| 30.0 ms | 24.0 ms |");
  await page.goto("?f=msm_G1(1024)&machine=laptop");
  await expect(page.locator("output")).toHaveText("10.0 ms");
  await expect(page.getByText("rests on your own measurements")).toBeVisible();
});

test("someone else's run is a machine of its own", async ({ page }) => {
  await page.goto("import/");
  await choose(page, JSON.stringify(browserRun()), "zkgauge-run.json");
  const link = page.getByRole("status").getByRole("link", { name: "Price a formula" });
  await expect(link).toHaveAttribute("href", /machine=toy_phone_/);
});

const chooseAll = (page, files) =>
  page.getByLabel("Choose files").setInputFiles(
    Object.entries(files).map(([name, text]) => ({
      name,
      mimeType: "text/plain",
      buffer: Buffer.from(text),
    })),
  );
const msmLog = (low, time, high) => `msm_G1/4096  time:   [${low} ms ${time} ms ${high} ms]\n`;
const deleteButtons = (page) => page.getByRole("button", { name: "Delete" });

test("a comparison takes the logs' own intervals, and a machine's exports come back together", async ({
  page,
}) => {
  await page.goto("import/");
  for (const log of [msmLog(9.98, 10, 10.02), msmLog(10.43, 10.45, 10.47)]) {
    await choose(page, log);
    await add(page, "laptop");
    await expect(page.getByRole("status")).toContainText("Added laptop");
  }
  await page.getByText("Compare two runs").click();
  await expect(page.getByText(/changed most: 4.5% slower/)).toBeVisible();

  const exports = [];
  page.on("dialog", (dialog) => dialog.accept());
  for (const left of [1, 0]) {
    exports.unshift(
      await downloaded(page, page.getByRole("button", { name: "Export JSON" }).first()),
    );
    await deleteButtons(page).first().click();
    await expect(deleteButtons(page)).toHaveCount(left);
    await expect(page.getByRole("status")).toBeEmpty();
  }
  await chooseAll(page, { "later.json": exports[0], "earlier.json": exports[1] });
  await expect(page.getByRole("status")).toContainText("Added laptop, from 2 records");
  await page.goto("?f=msm_G1(4096)&machine=laptop");
  await expect(page.locator("output")).toHaveText(/^10.[45] ms$/);
});

test("a double click adds once, near-miss names are asked about, and a split library is named", async ({
  page,
}) => {
  await page.goto("import/");
  await choose(page, msmLog(9, 10, 11));
  await page.getByLabel("Machine", { exact: true }).fill("laptop");
  await page.getByLabel("Library").fill("mine");
  await page.getByLabel("Curve").fill("bls12-381");
  await page.getByRole("button", { name: "Add the machine" }).dblclick();
  await expect(page.getByRole("status")).toContainText("Added laptop");
  await page.reload();
  await expect(deleteButtons(page)).toHaveCount(1);

  await choose(page, msmLog(19, 20, 21));
  await page.getByLabel("Machine", { exact: true }).fill("Laptop");
  await page.getByLabel("Library").fill("mine");
  await page.getByLabel("Curve").fill("bls12-831");
  await page.getByLabel("Version").fill("2");
  await page.getByRole("button", { name: "Add the machine" }).click();
  await page.getByRole("button", { name: "Use laptop" }).click();
  await page.getByRole("button", { name: "Use bls12_381" }).click();
  await expect(page.getByText("under the library mine@unversioned: msm_G1")).toBeVisible();
  await expect(page.locator(".machine")).toHaveCount(1);

  await choose(page, msmLog(19, 20, 21));
  await add(page, "LAPTOP");
  await page.getByRole("button", { name: "Keep “LAPTOP”" }).click();
  await expect(page.locator(".machine")).toHaveCount(2);
});

test("every file is used or named as unused, and each has its own unit", async ({ page }) => {
  await page.goto("import/");
  await chooseAll(page, {
    "one.txt": "cpu: Box\nBenchmarkFFT/1024 1 900 ns/op\n",
    "two.txt": ["Second", "Third"]
      .map((cpu) => `cpu: ${cpu}\nBenchmarkFFT/4096 1 4000 ns/op\n`)
      .join(""),
    "notes.txt": "Remember to plug it in.\n",
    "small.csv": "operation,size,time\nmsm_G1,1024,3\n",
    "large.csv": "operation,size,time\nmsm_G1,1048576,2\n",
  });
  await expect(page.getByRole("heading", { name: "3 files not used" })).toBeVisible();
  for (const [unit, row] of [
    ["ms", /msm_G1\/1024.*3.00 ms/],
    ["s", /msm_G1\/1048576.*2.00 s/],
  ]) {
    await page.getByLabel("The times are in").first().selectOption(unit);
    await expect(page.getByRole("row", { name: row })).toBeVisible();
  }
  await expect(page.getByRole("alert")).toContainText("notes.txt");
  await expect(page.getByText("two.txt is not used")).toBeVisible();
  await add(page, "box");
  await expect(page.locator(".kept")).toContainText("from one.txt, small.csv, large.csv (");
});

test("every name that was left out can be seen", async ({ page }) => {
  await page.goto("import/");
  const unknown = Array.from({ length: 150 }, (_, i) => ({ name: `odd_${i}_case`, ns: 5 }));
  await choose(page, WRITERS.criterion([{ name: "fft/1024", ns: 5e4 }, ...unknown]));
  await expect(page.getByRole("cell", { name: "odd_99_case" })).toBeVisible();
  await page.getByRole("button", { name: "Next" }).click();
  await expect(page.locator(".entries tbody tr")).toHaveCount(51);
  await expect(page.getByRole("cell", { name: "odd_149_case" })).toBeVisible();
});

test("an ambiguous table is read once its columns are named, also after a wrong try", async ({
  page,
}) => {
  await page.goto("import/");
  await choose(page, "n,MSM,FFT\n1024,5,1\n", "table.csv");
  const columns = page.getByLabel("The columns hold");
  await expect(columns).toHaveValue("size,?,?");
  await expect(page.getByRole("alert")).not.toContainText("--columns");
  await columns.fill("size,seconds,time:us");
  await columns.press("Enter");
  await expect(page.getByRole("alert")).toContainText('"seconds"');
  await columns.fill("size,time:ms,time:us");
  await page.getByRole("button", { name: "Read the table" }).click();
  await expect(page.locator(".entries tbody tr")).toHaveText([
    /5.00 ms.*msm_G1\(2\^10\)/,
    /1.00 µs.*fft\(2\^10\)/,
  ]);
});

test("a table with no header is read once its columns are named", async ({ page }) => {
  await page.goto("import/");
  await choose(page, "fft,1024,5\nfft,2048,9\n", "table.csv");
  await page.getByText("name its columns").click();
  await page.getByLabel("The columns hold").fill("name,size,time:ms");
  await page.getByRole("button", { name: "Read the table" }).click();
  await expect(page.locator(".entries tbody tr")).toHaveText([/5.00 ms/, /9.00 ms/]);
});
