// The run page on hosts and in browsers that lack something.
import { BRIEF, finished, LONG, run } from "./running.ts";
import { downloaded, expect, test } from "./site.ts";

const recordOf = async (page) => JSON.parse(await downloaded(page, "Download the record"));

function countLoads(page) {
  const loads = { count: 0 };
  page.on("request", (request) => request.isNavigationRequest() && loads.count++);
  return loads;
}

/** Runs `source` in the benchmark worker, before the worker's own script. */
function beforeWorker(context, source) {
  return context.route("**/assets/worker-*.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `${source};${await response.text()}` });
  });
}

test("a host without isolation headers gets threads after one reload, and the link survives", async ({
  page,
  plainHost,
}) => {
  const loads = countLoads(page);
  await page.goto(`${plainHost}run/?${BRIEF}&threads=2`, { waitUntil: "commit" });
  await run(page);
  await finished(page);
  const { series } = await recordOf(page);
  expect([loads.count, series.length, series[0].threads]).toEqual([2, 1, 2]);
});

test("without service workers either, the unshared build proves and says so", async ({
  page,
  plainHost,
}) => {
  await page.addInitScript(() => delete Navigator.prototype.serviceWorker);
  const loads = countLoads(page);
  await page.goto(`${plainHost}run/?only=merkle/poseidon2-a7&threads=2&samples=1`);
  await expect(page.getByText("everything runs on one thread")).toBeVisible();
  await run(page);
  await finished(page);
  await expect(page.getByText(/^Proved and verified .* on 1 thread$/)).toBeVisible();
  await expect(page.getByText("Run halo2's field, MSM and FFT too")).toBeVisible();
  expect(loads.count).toBe(1);
});

test("a service worker that does not isolate the page costs one reload, not a loop", async ({
  page,
  plainHost,
}) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "crossOriginIsolated", { value: false }),
  );
  const loads = countLoads(page);
  await page.goto(`${plainHost}run/`, { waitUntil: "commit" });
  await expect(page.getByText("everything runs on one thread")).toBeVisible();
  expect(loads.count).toBe(2);
});

test("where shared memory is refused, the run falls back to one thread and says so", async ({
  page,
  context,
}) => {
  await beforeWorker(
    context,
    "WebAssembly.Memory = function () { throw new RangeError('Out of memory') }",
  );
  await page.goto(`run/?${BRIEF}&threads=1,2`);
  await run(page);
  await finished(page);
  await expect(page.getByText("refused the shared memory")).toBeVisible();
  expect((await recordOf(page)).series).toMatchObject([{ threads: 1, points: [{ size: 256 }] }]);
});

for (const [cores, threads] of [
  [undefined, 1],
  [0, 1],
  [3, 3],
  [256, 64],
]) {
  test(`a hardwareConcurrency of ${cores} runs a pool of ${threads}`, async ({ page }) => {
    await page.addInitScript(
      (value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }),
      cores,
    );
    await page.goto(`run/?${BRIEF}`);
    await run(page);
    await finished(page);
    const { machine, series } = await recordOf(page);
    expect([machine.cores, series[0].threads]).toEqual([cores || undefined, threads]);
  });
}

for (const [state, breakStorage] of Object.entries({
  forbidden: () => {
    const get = () => {
      throw new DOMException("Denied", "SecurityError");
    };
    for (const name of ["indexedDB", "sessionStorage", "localStorage"])
      Object.defineProperty(window, name, { get });
  },
  full: () => {
    const refuse = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
    IDBObjectStore.prototype.put = refuse;
    Storage.prototype.setItem = refuse;
  },
})) {
  test(`with storage ${state}, the run finishes and can be downloaded`, async ({ page }) => {
    await page.addInitScript(breakStorage);
    await page.goto(`run/?${BRIEF}`);
    await run(page);
    await finished(page);
    await expect(page.getByText("storage is off or full")).toBeVisible();
    await expect(page.getByText("can now estimate")).toBeHidden();
    expect((await recordOf(page)).series).toHaveLength(1);
  });
}

test("a worker that does not start is named and not kept, and the next run works", async ({
  page,
  context,
}) => {
  await context.route("**/assets/worker-*.js", (route) =>
    route.fulfill({ contentType: "text/html", body: "<p>Sign in to this network" }),
  );
  page.removeAllListeners("console");
  await page.goto(`run/?${BRIEF}`);
  await run(page);
  await expect(page.getByRole("alert")).toContainText(/fft\/arkworks.*script did not load/);
  await expect(page.getByRole("button", { name: "Download the record" })).toBeHidden();
  await context.unrouteAll();
  await run(page);
  await finished(page);
});

/** Calls the bundle's `panicOnPool` when the first sample is asked for. */
const PANIC = `{
  const instantiate = WebAssembly.instantiateStreaming;
  let wasm;
  WebAssembly.instantiateStreaming = async (...args) => {
    const result = await instantiate(...args);
    wasm = result.instance.exports;
    return result;
  };
  addEventListener("message", ({ data }) => data.path?.[0] === "sample" && wasm.panicOnPool());
}`;

test("a panic on a pool thread is reported and kept, and the next run works", async ({
  page,
  context,
}) => {
  await beforeWorker(context, PANIC);
  page.removeAllListeners("pageerror");
  await page.goto(`run/?${BRIEF}&threads=2`);
  await run(page);
  const reason = /the library panicked: asked to, on thread Some\([01]\)/;
  await expect(page.getByRole("alert")).toContainText(reason);
  expect((await recordOf(page)).failures[0].reason).toMatch(reason);
  await context.unrouteAll();
  await run(page);
  await finished(page);
});

test("a job too large for memory is reported and kept, and the rest still runs", async ({
  page,
  context,
}) => {
  await beforeWorker(
    context,
    `WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
      construct: (Memory, [options]) => new Memory({ ...options, maximum: 256 }),
    })`,
  );
  page.removeAllListeners("pageerror");
  await page.goto("run/?only=msm/arkworks,fft/arkworks&min=12&max=17&threads=2&samples=1");
  await run(page);
  await finished(page, /^Finished, with \d+ failure/);
  await expect(page.getByRole("alert").first()).toContainText("needs more memory");
  const { series, failures } = await recordOf(page);
  expect(failures).toContainEqual(expect.objectContaining({ operation: "msm_G1", size: 2 ** 17 }));
  expect(failures.every(({ reason }) => reason.includes("needs more memory"))).toBe(true);
  expect(series.map(({ operation }) => operation)).toEqual(["msm_G1", "fft"]);
});

test("a pool that never starts is a named failure", async ({ page, context }) => {
  await beforeWorker(context, "self.Worker = class extends EventTarget { postMessage() {} }");
  await page.goto(`run/?${BRIEF}&threads=2`);
  await run(page);
  await expect(page.getByRole("alert")).toContainText("its threads did not start", LONG);
});

test("a hidden tab pauses the run, and its sample is taken again", async ({ page }) => {
  await page.addInitScript(() => {
    window.setHidden = (value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    };
    let samples = 0;
    const send = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message, ...rest) {
      send.call(this, message, ...rest);
      if (message.path?.[0] === "sample" && ++samples === 2) window.setHidden(true);
    };
  });
  await page.goto(`run/?${BRIEF}`);
  await run(page);
  await expect(page.getByRole("status")).toContainText("sample 2 of 5");
  await page.waitForTimeout(1000);
  await expect(page.getByRole("status")).toContainText("sample 2 of 5");
  await page.evaluate(() => window.setHidden(false));
  await finished(page);
  await expect(page.getByText("Not ranked. The tab was hidden")).toBeVisible();
  await expect(page.getByText(/The run took \d+ samples? again/)).toBeVisible();
  expect((await recordOf(page)).series[0].points[0].samples).toHaveLength(5);
});

test("a reload in mid-run keeps what was finished, and names the step", async ({ page }) => {
  await page.goto("run/?only=msm/arkworks&min=8&max=18&samples=1");
  await run(page);
  await expect(page.getByRole("cell", { name: "msm_G1(2^9)" })).toBeVisible(LONG);
  await page.reload();
  await expect(page.getByText(/interrupted at “arkworks MSM, msm_G1\(2\^1\d/)).toBeVisible();
  await expect(page.getByRole("cell", { name: "msm_G1(2^9)" })).toBeVisible();
  const { series, marks } = await recordOf(page);
  expect([series[0].points.length > 1, marks[0]]).toEqual([true, "partial"]);
});

test("ten runs in a row leave no worker, and so none of their memory", async ({ page }) => {
  await page.goto(`run/?${BRIEF}&threads=2`);
  for (let runs = 0; runs < 10; runs++) {
    await run(page);
    await expect(page.getByRole("button", { name: "Cancel" })).toBeEnabled();
    await finished(page);
  }
  await expect.poll(() => page.workers().length).toBe(0);
});
