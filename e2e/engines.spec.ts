// Plonky3 and UltraHonk in the browser: with threads and without, and what they download.
import { gzipSync } from "node:zlib";
import { HAS_SHARED, needsShared } from "../test-support/shared.ts";
import { finished, LONG, run } from "./running.ts";
import { downloaded, expect, test } from "./site.ts";

const PLONKY3 = {
  prover: "plonky3",
  zero_knowledge: true,
  parameters: { queries: 48, blowup: 4, tree: "Poseidon2, arity 2, α = 7" },
};
const ULTRAHONK = {
  prover: "barretenberg_ultrahonk_zk",
  zero_knowledge: true,
  proof_bytes: 14_656,
};

async function proved(page) {
  await run(page);
  await finished(page);
  return JSON.parse(await downloaded(page, "Download the record")).provers;
}

for (const [id, expected, needsReference] of [
  ["merkle/plonky3", PLONKY3, false],
  ["merkle/ultrahonk", ULTRAHONK, true],
]) {
  test.describe(needsReference ? needsShared(id) : id, () => {
    test.skip(needsReference && !HAS_SHARED);
    const query = `run/?only=${id}&threads=2&samples=1`;

    test("says what it will download, and then proves on two threads", async ({
      page,
      context,
      own,
      full,
    }) => {
      const urls = new Set();
      context.on(
        "request",
        (request) => request.url().startsWith("http") && urls.add(request.url()),
      );
      await page.goto((full ?? own).url + query, { waitUntil: "networkidle" });
      expect([...urls].join()).not.toMatch(/\.wasm|barretenberg|aztec-crs/);
      const [, count, unit] = /([\d.]+) ([kM])B/.exec(
        await page.getByText("Run downloads").innerText(),
      );
      urls.clear();
      const [proof] = await proved(page);
      expect(proof).toMatchObject({ ...expected, size: 2 ** 36, threads: 2 });
      let bytes = 0;
      for (const url of urls) bytes += gzipSync(await (await page.request.get(url)).body()).length;
      // The page's own validator and estimator come on top.
      const rest = bytes - count * { k: 1e3, M: 1e6 }[unit];
      expect(rest > -20_000 && rest < 500_000, `${rest} bytes more than it said`).toBe(true);
    });

    test("proves without shared memory", async ({ page, plainHost, plainFull }) => {
      await page.addInitScript(() => delete Navigator.prototype.serviceWorker);
      await page.goto((plainFull ?? plainHost) + query);
      await expect(page.getByText("everything runs on one thread")).toBeVisible();
      expect(await proved(page)).toMatchObject([{ ...expected, threads: 1 }]);
    });
  });
}

test("without the reference string, UltraHonk says how to get it, and the others are compared", async ({
  browser,
  own,
}) => {
  // The missing file is logged as an error, which the usual page would count.
  const page = await browser.newPage();
  await page.goto(
    `${own.url}run/?only=merkle/best,merkle/ultrahonk,merkle/plonky3&threads=2&samples=2`,
  );
  await run(page);
  await finished(page, "Finished, without what could not be downloaded.");
  await expect(page.getByRole("alert")).toContainText("npm run data:fetch");
  const [ours, other] = JSON.parse(await downloaded(page, "Download the record"))
    .provers.filter(({ failure }) => !failure)
    .map(({ phases }) => phases.find(({ name }) => name === "prove").time);
  await expect(page.getByText(/^Once warm/)).toContainText(
    other < ours ? /Plonky3.*Tuned prover/ : /Tuned prover.*Plonky3/,
  );
  await expect(page.getByRole("cell", { name: /^10\d bits, \d\d proven$/ })).toBeVisible();
  await page.close();
});

test(
  needsShared("a Noir circuit is priced on this device by a proof of UltraHonk"),
  async ({ page, full }) => {
    test.skip(!HAS_SHARED);
    await page.goto(`${full.url}circuit/?kind=gates&system=ultrahonk&n=20000`);
    await page.getByRole("button", { name: "Price it on this device" }).click();
    await expect(page.getByRole("region", { name: "This device" })).toContainText(
      /on This device\? In a browser, [\w ]+: ≈.*UltraHonk/,
      LONG,
    );
  },
);
