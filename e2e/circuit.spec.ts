// The circuit page: from files to an answer, and on to a proof in this browser.
import { mkdtempSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { noirProgram } from "../harness/circuits/compile.ts";
import { inRoot } from "../scripts/tools/paths.ts";
import { zkgauge } from "../test-support/command.ts";
import { r1csOf, sample, squarings, wtnsOf } from "../test-support/compiled.ts";
import { LONG } from "./running.ts";
import { downloaded, expect, test } from "./site.ts";

const merkle = (extension) => inRoot(`generated/circom/merkle.${extension}`);
const LEAF = "918273645546372819918273645546372819";
const INPUT = {
  leaf: LEAF,
  siblings: Array.from({ length: 36 }, (_, i) => `${LEAF}${i}`),
  isRight: Array.from({ length: 36 }, (_, i) => i % 2),
};

const file = (name, content) => ({ name, mimeType: "", buffer: Buffer.from(content) });
const merkleFile = (extension) => file(`merkle.${extension}`, readFileSync(merkle(extension)));
const give = (page, ...files) => page.getByLabel("Choose or drop files").setInputFiles(files);
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const answer = (page) => page.getByRole("status", { name: "The answer" });
const section = (page, name) => page.getByRole("region", { name, exact: true });

async function open(page, link = "circuit/") {
  await page.goto(link);
  await expect(answer(page)).toContainText("Will it prove");
}

test("a newcomer on a phone learns whether their circuit proves within 5 s on an iPhone", async ({
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto("");
  const way = page.getByRole("link", { name: "Cost my circuit" });
  await expect(way).toBeInViewport();
  await way.click();
  await expect(answer(page)).toContainText("an example");
  const chooser = page.waitForEvent("filechooser");
  await page.getByLabel("Choose or drop files").click();
  await (await chooser).setFiles(merkle("r1cs"));

  const [sentence] = /Will it prove within 5 s on iPhone.* In a browser, yes: ≈ .*/.exec(
    zkgauge(["cost", merkle("r1cs")]).stdout,
  );
  await expect(answer(page)).toContainText(sentence);
  await expect(answer(page)).not.toContainText("an example");
  await expect(answer(page)).toBeInViewport({ ratio: 1 });

  await page.getByLabel("Budget (s)").fill("0.01");
  await expect(answer(page)).toContainText(/within 10 ms on iPhone.* In a browser, no: /);
});

test("the link carries the shape, to a colleague and to Choose, and no file is sent", async ({
  page,
  browser,
}) => {
  const { values, ...circuit } = squarings(3000);
  await open(page);
  const sent = [];
  page.on("request", (request) => request.method() !== "GET" && sent.push(request.url()));
  await give(page, file("secret.r1cs", await r1csOf(circuit)), file("w.wtns", wtnsOf(values)));
  await expect(answer(page)).toContainText("This is for 3,000 constraints");
  expect(Object.fromEntries(new URL(page.url()).searchParams)).toEqual({
    n: "3000",
    public: "1",
    wires: "3002",
    a_wires: "3000",
    b_wires: "3000",
    coefficients: "6000",
    gates: "3000",
    witness: "0-0",
    curve: "bn254",
    toolchain: "circom",
  });
  expect(sent).toEqual([]);

  const colleague = await browser.newPage();
  await open(colleague, page.url());
  await expect(answer(colleague)).toHaveText(await answer(page).innerText());
  await expect(colleague.getByRole("button", { name: "Price it on this device" })).toBeEnabled();
  await expect(colleague.getByRole("button", { name: "Prove it here" })).toBeDisabled();
  await colleague.close();

  await page.getByRole("link", { name: "choose one by your needs" }).click();
  await expect(page.getByLabel("Constraints", { exact: true })).toHaveValue("3000");
  await give(page, file("other.r1cs", await r1csOf(squarings(70))));
  await expect(page.getByLabel("Constraints", { exact: true })).toHaveValue("70");
});

test("a bad file is refused with its cause, and the circuit stays", async ({ page }) => {
  const r1cs = await r1csOf(squarings(100));
  await open(page);
  await give(page, file("good.r1cs", r1cs));
  for (const [bad, cause] of [
    [file("<b>.r1cs", r1cs.subarray(0, 2000)), "<b>.r1cs: it is cut short"],
    [file("other.wtns", wtnsOf(squarings(99).values)), "a witness for another circuit"],
    [file("main.circom", "pragma circom 2.1.0;"), "this is a circuit's source"],
  ]) {
    await expect(answer(page)).toContainText("This is for 100 constraints");
    await give(page, bad);
    await expect(page.getByRole("alert")).toContainText(cause);
  }
  await give(page, file("good.wtns", wtnsOf(squarings(100).values)));
  await expect(section(page, "Your circuit")).toContainText("good.wtns is a witness");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("reading shows its progress, and Cancel keeps the circuit before", async ({ page, own }) => {
  // Zeros are valid values, so a sparse file is a witness of 8 GB.
  const [path, wires] = [join(mkdtempSync(join(own.folder, "large-")), "w.wtns"), 250e6];
  const head = Buffer.from(wtnsOf([]));
  head.writeUInt32LE(wires, head.length - 16);
  head.writeBigUInt64LE(BigInt(32 * wires), head.length - 8);
  writeFileSync(path, head);
  truncateSync(path, head.length + 32 * wires);

  await open(page, "circuit/?n=5000");
  await give(page, path);
  const progress = page.getByRole("progressbar", { name: "Reading w.wtns" });
  await expect.poll(() => progress.evaluate((bar) => bar.value)).toBeGreaterThan(0);
  const run = page.getByRole("button", { name: "Price it on this device" });
  await expect(run).toBeDisabled();
  await press(page, "Cancel");
  await expect(progress).toHaveCount(0);
  await expect(run).toBeEnabled();
  await expect.poll(() => page.workers().length).toBe(0);
  await expect(answer(page)).toContainText("This is for 5,000 constraints");
});

test("pasted, typed and well-known circuits are priced, and two can be compared", async ({
  page,
}) => {
  await open(page);
  await page.getByText("Paste a compiler's output").click();
  await page
    .getByRole("textbox", { name: /From circom/ })
    .fill(
      "INF parsed circuit inputs nbPublic=1\nINF building constraint builder nbConstraints=67834",
    );
  await press(page, "Read the text");
  await expect(section(page, "What would help")).toContainText(
    /2,300 fewer constraints halve the domain, and save about \d+%/,
  );

  await press(page, "Keep this one as “before”");
  await page.getByLabel("Constraints", { exact: true }).fill("1.2M");
  const comparison = section(page, "Before and after");
  await expect(comparison).toContainText(
    /From 67,834 constraints to 1,200,000 constraints, proving takes about \d+% longer/,
  );
  await page.reload();
  await page.getByLabel("Or a well-known circuit").selectOption("semaphore_20");
  await expect(comparison).toContainText(/From 67,834 constraints to 6,431 .* less time/);
  await expect(section(page, "Your circuit")).toContainText("npm run data:circuits");
});

test("a build folder's files are read together, and stay when the .r1cs is given again", async ({
  page,
}) => {
  await open(page);
  const circuit = section(page, "Your circuit");
  await give(page, ...["r1cs", "zkey", "wtns"].map(merkle), sample("cube.sym"));
  await expect(circuit).toContainText("Left out cube.sym: this is circom's list of signal names");
  await give(page, file("again.r1cs", readFileSync(merkle("r1cs"))));
  await expect(circuit).toContainText("again.r1cs is an R1CS");
  await expect(circuit).toContainText("merkle.zkey is a Groth16 key");
  await expect(circuit).toContainText("merkle.wtns is a witness");
  await expect(page.getByRole("button", { name: "Prove it here" })).toBeEnabled();
});

test("an edited size scales the other counts, and saves what the advice said it would", async ({
  page,
}) => {
  await open(page);
  await page.getByLabel("Or a well-known circuit").selectOption("semaphore_20");
  const help = section(page, "What would help");
  await expect(help).toContainText("2,340 fewer constraints");
  const [, saving] = /fewer constraints halve the domain, and save about (\d+)%/.exec(
    await help.innerText(),
  );
  await press(page, "Keep this one as “before”");
  const fields = () => Object.fromEntries(new URL(page.url()).searchParams);
  await expect(page).toHaveURL(/before=/);
  const before = fields();
  const size = page.getByLabel("Constraints", { exact: true });
  const comparison = section(page, "Before and after");

  await size.clear();
  await size.pressSequentially("4091");
  await expect(comparison).toContainText(
    new RegExp(`to 4,091 constraints, proving takes about ${saving}% less time`),
  );
  await size.fill("6430");
  await expect(comparison).toContainText("to 6,430 constraints");
  await expect(comparison).not.toContainText(/proving takes about \d+% longer/);
  await size.fill("6431");
  await expect.poll(fields).toEqual(before);
  expect(before.toolchain).toBe("circom");
});

test("a program of an older Noir is refused with both versions and the command to run", async ({
  page,
}) => {
  await open(page);
  await give(page, sample("noir-1.0.0-beta.9.json"));
  await expect(page.getByRole("alert")).toContainText(
    /Noir 1\.0\.0-beta\.9.*bb\.js 5\.0\.0.*bb gates -b/,
  );
});

test("each figure opens to its evidence", async ({ page }) => {
  await open(page, "circuit/?n=100000");
  const card = page.locator(".system").first();
  await card.getByRole("button", { name: /^Proving: ≈/ }).click();
  const evidence = card.getByRole("region", { name: "Evidence for Proving" });
  await expect(evidence).toContainText("Its 90% interval is");
  await expect(evidence.getByRole("link").first()).toBeVisible();
  await card.getByRole("button", { name: /^Key to download/ }).click();
  await expect(evidence).toHaveCount(0);
  await card.getByRole("link", { name: "See the terms" }).click({ timeout: 10_000 });
  await expect(page.locator(".cm-content")).toContainText("key_bytes");
});

test("a Noir program has bb's gates, and only it loads bb.js", async ({ page, context }) => {
  const program = await noirProgram();
  const { gates } = zkgauge(["cost", program, "--json"]).json().circuit;
  const loaded = [];
  context.on("request", (request) => /barretenberg/.test(request.url()) && loaded.push(request));
  await open(page);
  await give(page, merkle("r1cs"));
  await expect(section(page, "Your circuit")).toContainText("merkle.r1cs is");
  expect(loaded).toEqual([]);
  await give(page, program);
  await expect(answer(page)).toContainText(`${gates.toLocaleString("en")} gates`, LONG);
  await expect(answer(page)).toContainText("UltraHonk");
  expect(loaded.length).toBeGreaterThan(0);
});

test("this device prices the circuit, proves it, and submits nothing of the witness", async ({
  page,
  collecting,
}) => {
  test.setTimeout(300_000);
  await open(page, `${collecting.url}circuit/`);
  const device = section(page, "This device");
  await give(page, merkleFile("zkey"), merkleFile("wasm"));
  await expect(device).toContainText("To prove it here, add the calculator's input.");

  await press(page, "Price it on this device");
  await expect(device).toContainText(/on This device\? In a browser, \w+: ≈/, LONG);

  await give(page, file("input.json", JSON.stringify({ leaf: LEAF })));
  await press(page, "Prove it here");
  await expect(device.getByRole("alert")).toContainText("the witness calculator stopped", LONG);

  await give(page, file("input.json", JSON.stringify(INPUT)));
  await press(page, "Prove it here");
  await expect(device).toContainText(
    /Measured: .+, and the proof verifies\. Predicted: ≈ .+, which is \d+% (over|under)\./,
    LONG,
  );
  const text = await downloaded(page, "Download the record");
  const { circuit } = zkgauge(["cost", merkle("zkey"), "--json"]).json();
  expect(JSON.parse(text).provers).toMatchObject([{ prover: "snarkjs_groth16", shape: circuit }]);
  expect(text).not.toContain(LEAF);
  expect(text).not.toContain("merkle");

  await page.getByLabel("Prove with").selectOption("zkgauge/groth16");
  await press(page, "Prove it here");
  await expect(device).toContainText(
    /with zkgauge\/groth16, and the proof verifies\. Predicted: ≈/,
    LONG,
  );
  await expect(device).toContainText(
    /In a browser, [\w ]+: ≈ [^≈]+ with (snarkjs|arkworks) Groth16\./,
  );

  const proofs = device.getByRole("list", { name: "Proofs made here" }).getByRole("listitem");
  await expect(proofs).toHaveText([/^snarkjs Groth16.*Measured/, /^zkgauge\/groth16.*Measured/]);
  expect(JSON.parse(await downloaded(page, "Download the record")).provers).toHaveLength(2);

  // The workers held the witness, and their memory goes with them.
  await expect.poll(() => page.workers().length).toBe(0);

  await page.getByLabel("Device model").fill("A test's browser");
  await press(page, "Submit");
  await expect(device).toContainText("Submitted. Thank you.");

  await give(page, sample("cube.r1cs"));
  await expect(answer(page)).toContainText("This is for 3 constraints");
  await expect(device).not.toContainText("Measured:");
  await give(page, merkleFile("zkey"));
  await expect(proofs).toHaveCount(2);
});

test("a proof that will not fit is warned of first", async ({ page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(navigator, "deviceMemory", { value: 0.125 }),
  );
  await open(page);
  await give(page, merkleFile("zkey"), merkleFile("wasm"), file("in.json", JSON.stringify(INPUT)));
  await press(page, "Prove it here");
  await expect(page.getByRole("alert")).toContainText(/Memory: .* The browser may close this page/);
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  await press(page, "Prove anyway");
  await expect(page.getByRole("progressbar", { name: "Progress" })).toBeVisible();
  await press(page, "Cancel");
  await expect(section(page, "This device")).toContainText("Cancelled.");
});
