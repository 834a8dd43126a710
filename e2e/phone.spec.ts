// The whole way: a run is submitted and seen from another browser, and a QR code takes a question to a phone and back.

import { range } from "d3-array";
import jsQR from "jsqr";
import { madeUpSubmission, oneOfMany } from "../scripts/bench/made-up.ts";
import { firstAnswer } from "../scripts/bench/submissions.ts";
import { BRIEF, finished, LONG, run } from "./running.ts";
import { expect, test } from "./site.ts";

const CLIPBOARD = ["clipboard-read", "clipboard-write"];

/** What a camera would read from the page's QR code. */
async function scanned(page) {
  const code = page.getByRole("img", { name: "QR code" });
  await expect(code.locator("path")).toHaveAttribute("d", /^M/);
  const png = [...(await code.screenshot())];
  const { pixels, width, height } = await page.evaluate(async (bytes) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
    const { width, height } = image;
    const canvas = new OffscreenCanvas(width, height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    return { pixels: [...canvas.getImageData(0, 0, width, height).data], width, height };
  }, png);
  return jsQR(Uint8ClampedArray.from(pixels), width, height).data;
}

async function openPhone(browser, url) {
  const context = await browser.newContext({
    viewport: { width: 390, height: 800 },
    userAgent: "Mozilla/5.0 (Linux; Android 10; K) Chrome/130.0.0.0 Mobile Safari/537.36",
    permissions: CLIPBOARD,
  });
  await context.addInitScript(() =>
    Object.defineProperty(navigator, "userAgentData", {
      value: { getHighEntropyValues: async () => ({ model: "SM-S918B" }) },
    }),
  );
  const phone = await context.newPage();
  await phone.goto(url, { waitUntil: "commit" });
  return phone;
}

async function copiedLink(page, name) {
  await expect(page.locator("pre")).toContainText(name);
  await page.getByRole("button", { name: "Copy a link" }).click();
  await expect(page.getByText("The link is copied")).toBeVisible();
  return page.evaluate(() => navigator.clipboard.readText());
}

test("the default run is submitted and seen from a second browser, and a phone's comes back to the first", async ({
  page,
  browser,
  collecting: { url },
}) => {
  await page.goto(`${url}run/`);
  await expect(page.getByRole("checkbox")).toHaveCount(0);
  await run(page);
  await expect(page.getByText("The first proof is verified")).toBeInViewport(LONG);
  await expect(page.getByText(/^About \d+ (s|min) left$/)).toBeInViewport();
  await expect(page.getByRole("button", { name: "Cancel" })).toBeFocused();
  await finished(page);
  const card = page.getByRole("region", { name: "Result", exact: true });
  await expect(card).toBeFocused();
  await expect(card).toContainText(
    /Merkle tree of 2\^36 leaves.*halo2 with the stock prover.*once warm.*first proof.*halo2 with our prover.*On one thread/,
  );
  const warm = await card.locator("strong").first().innerText();
  const [picture] = await Promise.all([
    page.waitForEvent("download"),
    card.getByRole("button", { name: "Save a picture" }).click(),
  ]);
  const bytes = Buffer.concat(await (await picture.createReadStream()).toArray());
  expect([bytes.toString("latin1", 1, 4), bytes.length > 10_000]).toEqual(["PNG", true]);
  await card.getByLabel("Device model").fill("Test laptop");
  await card.getByRole("button", { name: "Submit", exact: true }).click();
  await expect(card.getByText("Submitted.")).toBeVisible();

  const second = await browser.newPage();
  await second.goto(`${url}devices/`);
  const listed = second.getByRole("region", { name: "Newest submissions" }).locator("tbody tr");
  const row = second.getByRole("row", { name: /Test laptop, in Chromium \(self-reported\)/ });
  // Other tests may keep this machine busy, and the page must then say so, here and there.
  if (await card.getByText("Not ranked.").isVisible()) {
    await expect(listed).toHaveText([/Test laptop.*No\. The device was busy/]);
    await expect(row).toHaveCount(0);
  } else {
    await expect(card).toContainText(/this device ranks \d+ of \d+/);
    await expect(listed).toHaveText([/Test laptop.*Yes$/]);
    await expect(row).toContainText(/1 run · .*thread/);
    // A model's figure is rounded to four digits before it is shown to three.
    const shown = await row.getByRole("cell").first().getByRole("button").innerText();
    expect(Number.parseFloat(shown) / Number.parseFloat(warm)).toBeCloseTo(1, 1);
  }
  await second.close();
  await page.goto(`${url}devices/`);
  await expect(page.getByRole("rowheader", { name: /This device|Test laptop/ })).toHaveCount(1);
  await page.goto(`${url}run/`);

  const phone = await openPhone(browser, await scanned(page));
  await run(phone);
  await finished(phone);
  await expect(phone.getByLabel("Device model")).toHaveValue("Galaxy S23 Ultra");
  await expect(phone.getByRole("button", { name: "Submit", exact: true })).toBeEnabled();
  expect(await phone.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  const there = await phone.locator(".times").innerText();
  await page.goto(await copiedLink(phone, "Galaxy S23 Ultra"));
  const linked = page.getByRole("region", { name: "The linked run", exact: true });
  await expect(linked).toContainText("Galaxy S23 Ultra, in Chromium (self-reported)");
  expect(await linked.locator(".times").innerText()).toBe(there);
  await phone.close();
});

test("on a static host, a phone prices a circuit from its QR code, and the laptop sees that", async ({
  page,
  browser,
  plainHost,
}) => {
  await page.goto(`${plainHost}circuit/?kind=plonkish&k=10&columns=9&degree=8&time=900`, {
    waitUntil: "commit",
  });
  const address = await scanned(page);
  expect(address).toBe(
    `${plainHost}circuit/?kind=plonkish&k=10&columns=9&degree=8&time=900&measure=here`,
  );
  // What the phone has measured before is not in the link, so it must not be in the answer.
  const phone = await openPhone(browser, `${plainHost}run/?only=merkle/poseidon2-a7&samples=1`);
  await run(phone);
  await finished(phone);
  await phone.goto(address);
  const start = phone.getByRole("button", { name: "Price it on this device" });
  await expect(start).toBeInViewport();
  await start.click();
  await finished(phone);
  const answer = /Will it prove within 900 s on (.*)\? In a browser, yes: (≈ [\d.]+ m?s)/;
  await expect(phone.locator(".lead")).toHaveText(answer);
  const [, , time] = answer.exec(await phone.locator(".lead").innerText());
  const link = await copiedLink(phone, "Galaxy S23 Ultra");
  const { series } = JSON.parse(await phone.locator("pre").textContent());
  expect(new Set(series.map(({ library }) => library))).toEqual(new Set(["halo2_curves"]));
  await phone.close();

  await page.goto(link);
  const linked = page.getByRole("region", { name: "The linked run" });
  await expect(linked).toContainText(
    `on Galaxy S23 Ultra (self-reported)? In a browser, yes: ${time}`,
  );
  await linked.getByRole("button", { name: "Keep it in this browser" }).click();
  await linked.getByRole("link", { name: "Price a formula" }).click();
  await expect(page.getByRole("region", { name: "Result" })).toContainText("Galaxy S23 Ultra");
});

test("a QR code holds the chosen plan, but not this device's threads", async ({ page, own }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto(`run/?${BRIEF}&threads=1`);
  expect(await scanned(page)).toBe(`${own.url}run/?only=fft/arkworks&max=8`);
});

test("merged submissions add nothing to a first answer, and their models can be priced on", async ({
  page,
  browser,
  own,
  withSubmissions,
}) => {
  const iPhone = madeUpSubmission({ model: "iPhone 16 Pro", device: "i", factor: 0.4321 });
  const url = await withSubmissions([iPhone, ...range(1000).map((i) => oneOfMany(i, 500))]);
  for (const [path, answer] of [
    ["?f=msm_G1(2^20)", "output"],
    ["circuit/", "[aria-label='The answer']"],
  ]) {
    const before = await firstAnswer(browser, own.url + path, answer);
    const after = await firstAnswer(browser, url + path, answer);
    const dataOf = ({ files }) =>
      Object.entries(files).filter(([name]) => /^\/(data|submissions)\//.test(name));
    expect(dataOf(before).length).toBeGreaterThan(1);
    expect(dataOf(after).sort()).toEqual(dataOf(before).sort());
  }
  expect((await firstAnswer(browser, `${url}devices/`, ".ranking tbody")).bytes).toBeLessThan(
    300_000,
  );

  await page.goto(`${url}circuit/?n=20000`);
  const answer = page.getByRole("status", { name: "The answer" });
  await expect(answer).toContainText("on iPhone 16 Pro?");
  await page
    .getByLabel("Phone", { exact: true })
    .selectOption("iPhone 16 Pro, in Chromium (self-reported)");
  const onModel = /on iPhone 16 Pro \(self-reported\)\? In a browser, \w+: ≈/;
  await expect(answer).toContainText(onModel);
  await page.reload();
  await expect(answer).toContainText(onModel);

  await page.goto(`${url}devices/`);
  await page.getByRole("button", { name: "Older" }).click();
  await expect(page.getByText("51 to 100 of 1,001")).toBeVisible();
  await page.getByLabel("Model", { exact: true }).selectOption("model_madeup7@chromium");
  await page.getByRole("link", { name: "Price a formula on it" }).click();
  await expect(page.getByRole("region", { name: "Result" })).toContainText(
    /Made-up 7, in Chromium \(self-reported\).*Median of 2 self-reported runs/,
  );
});
