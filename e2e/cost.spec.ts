// Whole provers: the calculator's form, Choose and the command.
import { zkgauge } from "../test-support/command.ts";
import { figureText } from "../web/core/cost/figures.ts";
import { expect, test } from "./site.ts";

const GENOA = "amd_epyc_genoa_2_vcpu";

const card = (page, name) =>
  page.locator(".system", { has: page.getByRole("heading", { name, exact: true }) });
const rowsOf = (page, table) => page.getByRole("region", { name: table }).locator("tbody tr");

const textOf = (amount) => (amount ? figureText(amount) : "unknown");

async function openForm(page, link) {
  await page.goto(link);
  await page.getByText("Price a whole prover from a form").click();
  await expect(rowsOf(page, "Figures").first()).toBeVisible();
}

for (const [prover, label] of [
  ["gnark_groth16", "gnark Groth16"],
  ["gnark_plonk", "gnark PLONK"],
  ["snarkjs_groth16", "snarkjs Groth16"],
  ["halo2_kzg", "halo2 with KZG"],
  ["bulletproofs", "dalek Bulletproofs"],
])
  test(`the command, the form and Choose give ${label} the same figures`, async ({ page }) => {
    const shape = JSON.stringify({ kind: "r1cs", constraints: 65000, public: 1000 });
    const [cost] = zkgauge([
      "cost",
      "--shape",
      shape,
      "--prover",
      prover,
      "--machine",
      GENOA,
      "--json",
    ]).json().rows;
    const figures = {
      Proving: cost.prove,
      Verifying: cost.verify,
      Memory: cost.memory,
      Proof: cost.proof,
    };

    await page.goto(`choose/?n=65000&public=1000&machine=${GENOA}`);
    for (const [name, amount] of Object.entries(figures))
      await expect(
        card(page, label)
          .locator("dl > div", { has: page.getByText(name, { exact: true }) })
          .locator(amount ? "b" : "dd"),
      ).toHaveText(textOf(amount));

    await openForm(page, `?machine=${GENOA}`);
    await page.getByLabel("Prover", { exact: true }).selectOption(label);
    await page.getByLabel("Constraints").fill("65,000");
    await page.getByLabel("Public inputs").fill("1000");
    for (const [name, amount] of Object.entries(figures))
      await expect(
        rowsOf(page, "Figures").filter({ has: page.getByText(name, { exact: true }) }),
      ).toContainText(textOf(amount));
    const write = page.getByRole("button", { name: "Write the formula" });
    // No formula gives a time that is scaled from runs, as Bulletproofs' is here.
    if (prover === "bulletproofs") return expect(write).toBeDisabled();
    await write.click();
    await expect(page.locator("output")).toHaveText(figureText(cost.prove).replace("≈ ", ""));
  });

test("the form gives what it can, where some figures are unknown", async ({ page }) => {
  await openForm(page, "?curve=bls12_381");
  await expect(rowsOf(page, "Figures").filter({ hasText: "unknown" })).toHaveText([
    /^Start-up/,
    /^Witness/,
    /^Rent/,
  ]);
  await page.getByRole("button", { name: "Write the formula" }).click();
  await expect(rowsOf(page, "Named results").filter({ hasText: /^proof/ })).toContainText("244 B");
  await expect(page.getByRole("alert")).toHaveCount(0);

  await page.getByText("Your own timings, cores and price").click();
  await page.getByLabel("US$ an hour").fill("2");
  await expect(rowsOf(page, "Figures").last()).toContainText("$0.0");
  await page.getByRole("button", { name: "Write the formula" }).click();
  await expect(rowsOf(page, "Named results").filter({ hasText: /^rent/ })).toHaveCount(1);
  await expect(rowsOf(page, "Named results").filter({ hasText: /^prove/ })).toHaveCount(1);

  await page.getByLabel("Constraints").fill("many");
  await expect(page.getByRole("alert")).toContainText("Constraints: give a whole number");
});

test("the configuration follows a recipe until the visitor chooses one", async ({ page }) => {
  await page.goto("");
  const [formula, library] = [
    page.getByRole("textbox", { name: "Formula" }),
    page.getByLabel("Library"),
  ];
  await formula.fill("fft(2^10)");
  await expect(page).toHaveURL(/library=gnark_crypto/);
  await formula.fill("stark_prove(2^16, 2)");
  await expect(library).toHaveValue("winterfell");
  await expect(page).toHaveURL(/library=winterfell/);
  await formula.fill("snarkjs_groth16_prove(2^16)");
  await expect(library).toHaveValue("ffjavascript");
  await library.selectOption("arkworks");
  await formula.fill("gnark16_groth16_prove(2^16)");
  await expect(page.getByText("describes a prover built on gnark_crypto")).toBeVisible();
  await expect(library).toHaveValue("arkworks");
});

test("the recipes download only when a formula names one", async ({ page }) => {
  const texts = [];
  page.on("response", (response) => texts.push(response.text().catch(() => "")));
  const hasRecipes = async () =>
    (await Promise.all(texts)).some((text) => text.includes("groth16_points_bytes"));
  await page.goto("?f=n%3D2^10;msm_G1(n)", { waitUntil: "networkidle" });
  await expect(page.locator("output")).toHaveText(/s$/);
  expect(await hasRecipes()).toBe(false);
  await page.getByRole("textbox", { name: "Formula" }).fill("groth16_proof_bytes()");
  await expect(page.locator("output")).toHaveText("128 B");
  expect(await hasRecipes()).toBe(true);
});

test("provers are ranked by the needs, and the rest say why they are out", async ({ page }) => {
  await page.goto(`choose/?machine=${GENOA}`);
  const names = (group) =>
    page.getByRole("region", { name: group }).getByRole("heading", { level: 3 });
  await expect(names("These meet").last()).toHaveText("dalek Bulletproofs");
  await expect(card(page, "gnark Groth16")).toContainText(/Verifying key\d+ B.*about 100 bits/);

  await page.getByLabel("Trusted setup").selectOption("Not acceptable");
  await page.getByLabel("Post-quantum").selectOption("Needed");
  await expect(names("These meet")).toHaveText(["Winterfell", "Plonky3"]);
  await expect(card(page, "gnark Groth16")).toContainText(
    "It needs a trusted setup (for each circuit). Post-quantum: no.",
  );
  await page.getByLabel("Zero knowledge").selectOption("Needed");
  await expect(names("These meet")).toHaveText(["Plonky3"]);
  await expect(card(page, "SP1")).toContainText("Post-quantum: no. Zero knowledge: no.");
  await page.goto(`${page.url()}&on_chain=yes`);
  await expect(page.getByRole("status")).toContainText("No prover is known to meet");

  await page.goto(`choose/?machine=${GENOA}&on_chain=yes&gas=260,000`);
  await expect(card(page, "bellman Groth16")).toContainText(/Gas: ≥ [\d,]+ gas, a lower bound/);
  await expect(card(page, "gnark PLONK")).toContainText(
    /Gas: ≈ [\d,]+ gas, over your limit of 260,000 gas\./,
  );
  await card(page, "gnark Groth16").getByRole("link", { name: "See the terms" }).click();
  await expect(page.getByRole("region", { name: "Terms" })).toContainText("msm_G2");
});

test("Choose reads sizes as people write them, and says which it priced", async ({ page }) => {
  await page.goto(`choose/?machine=${GENOA}&public=0`);
  await expect(page.getByRole("status")).toContainText("This is for 65,528 constraints.");
  await page.getByLabel("Constraints").fill("1M");
  await expect(page.getByRole("status")).toContainText("This is for 1,000,000 constraints.");
  await expect(page.getByText("is not a whole number")).toHaveCount(0);
});

test("on a phone, Choose scales to its published runs and shows them", async ({ page }) => {
  await page.goto("choose/?machine=iphone_16_pro&n=200000&witness=bits");
  const rapidsnark = card(page, "rapidsnark Groth16");
  await expect(rapidsnark).toContainText("Scaled: this machine has no measurements");
  await expect(rapidsnark.getByRole("list", { name: "Nearest measured runs" })).toContainText(
    "630 ms",
  );
});

test("a measured statement is ranked by its runs", async ({ page }) => {
  await page.goto(`choose/?machine=${GENOA}&setup=universal&on_chain=yes&statement=mimc:32767`);
  await expect(page.getByRole("status")).toContainText("halo2 with KZG");
  const ranked = page
    .getByRole("region", { name: "These meet" })
    .getByRole("heading", { level: 3 });
  await expect(ranked).toHaveText(["halo2 with KZG", "gnark PLONK"]);
  // UltraHonk has no circuit for MiMC, so it is named and not priced.
  await expect(page.getByText("These have no circuit of this statement")).toContainText(
    "UltraHonk",
  );
  await expect(card(page, "halo2 with KZG")).toContainText("Proving3.12 s");
});

test("the calculator and Choose ask what if a machine had more cores", async ({ page }) => {
  await page.goto(`?f=msm_G1(2^20)&machine=${GENOA}`);
  await page.getByText("Your own timings, cores and price").click();
  await page.getByLabel("What if: cores").fill("16");
  await expect(page.getByText("estimated for other physical cores: 16")).toBeVisible();
  await expect(page).toHaveURL(/cores=16/);
  await page.goto(`choose/?machine=${GENOA}&cores=16`);
  await expect(card(page, "gnark Groth16")).toContainText("16 cores");
});
