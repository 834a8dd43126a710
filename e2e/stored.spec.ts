// What release e2b3643 left in visitors' browsers and links, and runs that are downloaded and brought back.
import { released, releasedText } from "../test-support/release.ts";
import { BRIEF, finished, run } from "./running.ts";
import { downloaded, expect, inStore, test } from "./site.ts";

test("stored records of format 2 open whole, and are left as they are", async ({ page }) => {
  const entries = released("format-2/indexeddb.json");
  const [arithmetic, proof, imported] = entries.map(([, record]) => record);
  await page.goto("licences/");
  await inStore(page, entries);

  await page.goto("?f=msm_G1(4096)&machine=released_laptop");
  await expect(page.locator("output")).toHaveText("10.0 ms");
  await page.goto(`devices/?workload=${proof.provers[0].circuit}`);
  await expect(page.locator("main")).toContainText("This device");

  await page.goto("import/");
  await expect(page.locator(".kept")).toHaveCount(3);
  const importedAt = { recorded_at: entries[2][0].split(" ")[0] };
  for (const [i, record] of [arithmetic, proof, { ...imported, ...importedAt }].entries()) {
    const button = page.getByRole("button", { name: "Export JSON" }).nth(i);
    expect(JSON.parse(await downloaded(page, button))).toEqual({ ...record, format: 3 });
  }
  expect(await inStore(page, [])).toEqual([arithmetic, proof, imported]);
});

test("a shared run of format 2 opens", async ({ page }) => {
  await page.goto(releasedText("format-2/link.txt").trim());
  await expect(page.getByText(/From this link: Second phone/)).toBeVisible();
  const { provers } = JSON.parse(await downloaded(page, "Download the linked run"));
  expect(provers).toEqual(released("format-2/browser.json").provers);
});

test("a downloaded run comes back as this device's only if it is unchanged", async ({ page }) => {
  await page.goto(`run/?${BRIEF}`);
  await run(page);
  await finished(page);
  const text = await downloaded(page, "Download the record");
  await page.goto("import/");
  page.once("dialog", (dialog) => dialog.accept());
  await page.getByRole("button", { name: "Delete" }).click();
  await expect(page.getByText("None yet.")).toBeVisible();
  for (const [content, label] of [
    [text.replace('"size": 256', '"size": 512'), "Another device"],
    [text, "This device"],
  ]) {
    const file = { name: "run.json", mimeType: "application/json", buffer: Buffer.from(content) };
    await page.getByLabel("Choose files").setInputFiles(file);
    await expect(page.getByRole("status")).toContainText(`Added ${label}`);
  }
});
