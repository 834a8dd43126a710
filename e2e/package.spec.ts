// zkgauge as it is installed in an empty folder, on a machine with no Rust.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { curves, groth16, zKey } from "snarkjs";
import { createServer, preview } from "vite";
import { inRoot, ROOT } from "../scripts/tools/paths.ts";
import { findOnPath } from "../scripts/tools/process.ts";
import { r1csOf, squarings } from "../test-support/compiled.ts";
import { record, toySeries } from "../test-support/fixtures.ts";
import { MERKLE_INPUT, merklePath } from "../test-support/groth16/merkle.ts";
import { serve } from "../web/node/server.ts";
import { finished, run } from "./running.ts";
import { expect, test } from "./site.ts";

const FORMULA = "2*msm_G1(2^20) + fft(2^21)";
/** It leaves room for the upstream data, which a developer's build may have. */
const MOST_UNPACKED_BYTES = 65e6;
const ISOLATING = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};
const folder = mkdtempSync(join(tmpdir(), "zkgauge-"));
test.afterAll(() => rmSync(folder, { recursive: true }));

const inFolder = (cwd, file, args, options) =>
  execFileSync(file, args, { cwd, encoding: "utf8", stdio: "pipe", ...options });

let packed = "";

function tarball() {
  if (packed) return packed;
  // The build is already done, and a new one would change the site under the other tests.
  const [{ filename, unpackedSize }] = JSON.parse(
    inFolder(ROOT, "npm", ["pack", "--json", "--ignore-scripts", "--pack-destination", folder]),
  );
  expect(unpackedSize).toBeLessThan(MOST_UNPACKED_BYTES);
  packed = join(folder, filename);
  return packed;
}

/** A clone compiles for minutes, so this one has the compiled WASM committed, and skips those steps. */
function gitUrl() {
  const repository = join(folder, "repository");
  const tracked = inFolder(ROOT, "git", ["ls-files", "--cached", "--others", "--exclude-standard"])
    .trim()
    .split("\n");
  for (const path of [...tracked, "generated"])
    cpSync(inRoot(path), join(repository, path), {
      recursive: true,
      filter: (file) => file !== inRoot("generated/circuits"),
    });
  const manifest = JSON.parse(readFileSync(inRoot("package.json"), "utf8"));
  for (const step of ["types", "estimator", "unshared", "threaded", "parameters", "circom", "noir"])
    manifest.wireit[`build:${step}`].command = "node --version";
  writeFileSync(join(repository, "package.json"), JSON.stringify(manifest));
  const git = (...args) =>
    inFolder(repository, "git", [
      "-c",
      "user.name=test",
      "-c",
      "user.email=test@example.org",
      ...args,
    ]);
  git("init");
  git("add", "--force", ".");
  git("commit", "--message=A copy");
  return `git+file://${repository}`;
}

function install(source, name = source.name) {
  const project = join(folder, name);
  mkdirSync(join(project, "bin"), { recursive: true });
  writeFileSync(join(project, "package.json"), '{"type":"module"}');
  inFolder(project, "npm", ["install", "--no-audit", source()], {
    env: { ...process.env, ZKGAUGE_UPSTREAM: "none" },
  });
  symlinkSync(process.execPath, join(project, "bin/node"));
  const env = { PATH: [join(project, "bin"), join(project, "node_modules/.bin")].join(delimiter) };
  return { project, env, command: findOnPath(["zkgauge"], env) };
}

for (const source of [tarball, gitUrl]) {
  test(`installed from a ${source.name}, it estimates, ingests, proves and is a library`, async ({
    page,
  }) => {
    test.setTimeout(600_000);
    const { project, env, command } = install(source);
    const output = (file, args, input) => JSON.parse(inFolder(project, file, args, { env, input }));
    const { ns } = output(command, ["estimate", FORMULA, "--json"]);
    expect(ns).toBeGreaterThan(1e6);
    expect(
      output(command, ["ingest", "-", "--json"], "BenchmarkPairing-2 100 512 ns/op\n").entries,
    ).toMatchObject([{ ns: 512 }]);

    const { values: _, ...circuit } = squarings(100);
    writeFileSync(join(project, "circuit.r1cs"), await r1csOf(circuit));
    const costs = output(command, [
      "cost",
      "circuit.r1cs",
      "--prover",
      "snarkjs_groth16",
      "--json",
    ]);
    expect([costs.circuit.constraints, costs.rows[0].prove.value > 0]).toEqual([100, true]);

    writeFileSync(
      join(project, "use.ts"),
      `import { type Cost, choose, cost, type Estimate, estimate } from "zkgauge";
      import type { prove, ZkgaugeError } from "zkgauge/groth16";
      export const kind: ZkgaugeError["kind"] = "unsatisfied";
      export type Point = Awaited<ReturnType<typeof prove>>["proof"]["pi_a"];
      const priced: Estimate = await estimate("${FORMULA}");
      // @ts-expect-error
      const wrong: string = priced.amount.value;
      const own = await estimate("3 * mul_ff", { records: [${JSON.stringify(record("box", toySeries().slice(0, 2)))}] });
      const refusal = await estimate("fft(").catch((error) => error.name);
      const one: Cost = await cost("gnark_groth16", { kind: "r1cs", constraints: 5000 });
      const { rows } = await choose({ circuit: "sha256_circom" }, { transparent: true });
      console.log(JSON.stringify([priced.ns, own.ns, refusal, one.proof?.value, rows.at(-1)?.verdict]));`,
    );
    inFolder(project, process.execPath, [
      inRoot("node_modules/typescript/bin/tsc"),
      "--strict",
      "--module",
      "nodenext",
      "--target",
      "es2022",
      "use.ts",
    ]);
    expect(output("node", ["use.js"])).toEqual([ns, 60, "ZkgaugeError", 164, "fails"]);

    const files = ["zkey", "wtns"].map(merklePath);
    const proving = `import { openAsBlob } from "node:fs";
      import { prove } from "zkgauge/groth16";
      const { proof } = await prove(...(await Promise.all(${JSON.stringify(files)}.map((file) => openAsBlob(file)))));
      console.log(JSON.stringify(proof));`;
    expect(output("node", ["--input-type=module"], proving).protocol).toBe("groth16");

    const site = spawn(command, ["serve", "--port", "0"], { env });
    const library = await serve(join(project, "node_modules/zkgauge/dist"), 0);
    try {
      const [url] = /http\S+/.exec((await once(site.stdout, "data"))[0]);
      await page.goto(`${url}run/?only=merkle/best&threads=2&samples=1`);
      await run(page);
      await finished(page);
      await expect(page.getByText(/^Proved and verified .* on 2 threads$/)).toBeVisible();

      await page.route("**/blank", (route) =>
        route.fulfill({
          headers: ISOLATING,
          contentType: "text/html",
          body: '<link rel="icon" href="data:,">',
        }),
      );
      await page.goto(`${library.url}library/blank`);
      expect(
        await page.evaluate(
          async (formula) => (await (await import("./index.js")).estimate(formula)).ns,
          FORMULA,
        ),
      ).toBe(ns);

      writeFileSync(
        join(project, "node_modules/zkgauge/dist/prover.js"),
        `import { prove, useThreads } from "./groth16/index.js";
        onmessage = ({ data }) =>
          useThreads(2).then(() => prove(...data)).then(postMessage, (error) => postMessage(error.message));`,
      );
      const proved = await page.evaluate(
        async (texts) => {
          const worker = new Worker("../prover.js", { type: "module" });
          worker.postMessage(texts.map((text) => Uint8Array.fromBase64(text)));
          return new Promise((resolve) =>
            worker.addEventListener("message", ({ data }) => resolve(data)),
          );
        },
        files.map((file) => readFileSync(file, "base64")),
      );
      expect(proved).toMatchObject({ proof: { protocol: "groth16" } });
    } finally {
      site.kill();
      library.server.close();
    }
  });
}

/** An application with no Vite settings. It proves on its main thread, and then in the manual's worker. */
function viteApp() {
  const { project } = install(tarball, "vite-app");
  const manual = readFileSync(inRoot("docs/groth16.md"), "utf8");
  const files = {
    "index.html": '<link rel="icon" href="data:,"><script type="module" src="main.js"></script>',
    "main.js": `import "./cores.js";
      import { fullProve, threads } from "zkgauge/groth16";
      const download = async (name) => (await fetch(name)).blob();
      async function inWorker() {
        const worker = new Worker(new URL("./prover.js", import.meta.url), { type: "module" });
        const [zkey, wtns] = await Promise.all(["merkle.zkey", "merkle.wtns"].map(download));
        worker.postMessage({ zkey, wtns });
        return new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
      }
      window.answer = fullProve(${JSON.stringify(MERKLE_INPUT)}, "merkle.wasm", "merkle.zkey")
        .then(async (first) => ({ proofs: [first, await inWorker()], threads: await threads() }));`,
    "prover.js": `import "./cores.js";\n${/```ts\n(\/\/ prover\.js[^`]+)```/.exec(manual)[1]}`,
    "cores.js": 'Object.defineProperty(navigator, "hardwareConcurrency", { value: 2 });',
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(project, name), text);
  for (const type of ["zkey", "wtns", "wasm"])
    cpSync(merklePath(type), join(project, "public", `merkle.${type}`));
  return project;
}

test("in a new Vite app it proves on two threads, in production and in development", async ({
  page,
}) => {
  const root = viteApp();
  inFolder(root, process.execPath, [inRoot("node_modules/vite/bin/vite.js"), "build"]);
  const settings = { root, server: { host: "127.0.0.1", port: 0, headers: ISOLATING } };
  const servers = {
    production: () => preview({ ...settings, preview: { port: 0 } }),
    development: async () => (await createServer(settings)).listen(),
  };
  const verifyingKey = await zKey.exportVerificationKey(join(root, "public/merkle.zkey"));
  try {
    for (const [mode, start] of Object.entries(servers)) {
      const server = await start();
      try {
        await page.goto(server.resolvedUrls.local[0]);
        const { proofs, threads } = await page.evaluate(() => window.answer);
        for (const { proof, publicSignals, error } of proofs) {
          expect(error, mode).toBeUndefined();
          expect(await groth16.verify(verifyingKey, publicSignals, proof), mode).toBe(true);
        }
        // Each of the two provers has an engine and a pool of two, beside the application's own worker.
        expect([threads, page.workers().length], mode).toEqual([{ count: 2 }, 7]);
      } finally {
        await page.goto("about:blank");
        await server.close();
      }
    }
  } finally {
    await (await curves.getCurveFromName("bn128")).terminate();
  }
});
