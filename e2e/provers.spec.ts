// The Provers page: what is best for one statement, among the runs that meet the visitor's needs.
import { HAS_SHARED, needsShared } from "../test-support/shared.ts";
import { expect, test } from "./site.ts";

const standings = (page) => page.getByRole("region", { name: "Side by side" });
const names = (page) => standings(page).locator("tbody td:first-child");

test("it opens on SHA-256 with today's provers, a unit and a year", async ({ page }) => {
  await page.goto("provers/");
  await expect(page.getByLabel("Circuit")).toHaveValue("sha256");
  await expect(page.getByText(/\(.*2026\) is fastest at [\d,]+ bytes/)).toBeVisible();
  for (const name of ["Plonky3", "Spartan2"]) await expect(standings(page)).toContainText(name);
});

test("a link names a prover by its id, and compares machines on one of its circuits", async ({
  page,
}) => {
  await page.goto("provers/?circuit=merkle&by=machine&prover=halo2_kzg_tuned&variant=merkle/best");
  await expect(page.getByLabel("Prover", { exact: true })).toHaveValue("halo2_kzg_tuned");
  await expect(page.getByLabel("Variant")).toHaveValue("merkle/best");
  await expect(names(page)).toContainText([/Milan|Genoa/]);
  await expect(page.getByText("this link asks for")).toHaveCount(0);
});

test("a link that names a prover by anything else falls back, and says so", async ({ page }) => {
  await page.goto("provers/?by=machine&prover=gnark PLONK, BN254");
  await expect(page.getByText("Prover: this link asks for “gnark PLONK, BN254”")).toBeVisible();
  await expect(page.getByLabel("Circuit")).toHaveValue("sha256");
});

test("each need leaves out the provers that lack it, and stays in the link", async ({ page }) => {
  await page.goto("provers/?circuit=merkle&runtime=native");
  await expect(names(page)).toHaveCount(3);
  await expect(names(page)).toContainText([/Poseidon2, arity \d/]);
  await page.getByLabel("Trusted setup").selectOption("none");
  await expect(names(page)).toHaveText([/^Plonky3/, /^Spartan2/]);
  await page.getByLabel("Post-quantum").selectOption("yes");
  await expect(page).toHaveURL(/post_quantum=yes/);
  await page.reload();
  await expect(names(page)).toHaveText([/^Plonky3/]);
  await page.getByLabel("Security").selectOption("128");
  await expect(page.getByText("Relax a filter")).toBeVisible();
});

test(
  needsShared(
    "csp-benchmarks' laptop is ranked alone, without the claims that a later file may lower",
  ),
  async ({ page, full }) => {
    test.skip(!HAS_SHARED);
    await page.goto(`${full.url}provers/?device=laptop`);
    await expect(page.getByLabel("Machine")).toHaveValue("apple_m1");
    await expect(standings(page).getByRole("row", { name: /^RISC Zero/ })).toContainText("unknown");
    await expect(standings(page)).not.toContainText("2026");
    await page.getByLabel("Zero knowledge").selectOption("yes");
    await expect(standings(page)).not.toContainText("RISC Zero");
  },
);
