// What each npm script does. What imports the build's outputs is imported after the build.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { inRoot, ROOT, USER_DIRECTORY } from "../tools/paths.ts";
import { announce, asScript, SetupError, taskInBackground } from "../tools/process.ts";
import { build, isBuilt, rebuild } from "../tools/wireit.ts";

const [task = "", ...args] = process.argv.slice(2);

const COMMAND = inRoot("dist/cli/zkgauge.js");

const TASKS: Record<string, () => unknown> = {
  build: () => build("all"),
  prepare() {
    // npm also runs this, out of sight, when nobody has asked for a build: after installing a clone's
    // own packages, and before every `npx zkgauge` in the clone.
    const command = process.env.npm_command;
    const isOwnInstall =
      (command === "install" || command === "ci") && resolve(USER_DIRECTORY) === resolve(ROOT);
    // What was fetched is not ours to pass on, unless it is named on purpose.
    if (command === "pack" || command === "publish") process.env.ZKGAUGE_UPSTREAM ||= "none";
    if (!isOwnInstall && !(command === "exec" && existsSync(COMMAND))) build("all");
  },
  async start() {
    const hasBundles = existsSync(inRoot("generated/bundles"));
    const isComplete = hasBundles && isBuilt("all");
    const isReady = isComplete || (hasBundles && isBuilt("benchmarks"));
    if (!isComplete) rebuild(isReady ? "all" : "early");
    process.argv.splice(2, 1, "serve", "--collect", inRoot(".submissions"));
    await import(pathToFileURL(COMMAND).href);
    if (isReady || process.exitCode) return;
    announce("The site is up. The run page's benchmarks are building in the background.");
    announce(
      (await taskInBackground("build"))
        ? "The benchmarks are ready."
        : "The benchmarks could not be built. The rest of the site still works.",
    );
  },
  async dev() {
    build("inputs");
    await (await import("./dev.ts")).develop();
  },
  "dev:inputs": () => build("inputs"),
  async test() {
    build("tested");
    await (await import("./checks.ts")).checkAll();
  },
  async "test:quick"() {
    build("quick");
    (await import("./checks.ts")).checkQuickly(args);
  },
  async "test:browsers"() {
    build("all");
    await (await import("../bench/engines.ts")).checkEngines(args);
  },
  "test:compiled": async () => (await import("./checks.ts")).checkCompiled(),
  format: async () => (await import("./checks.ts")).formatAll(),
  "data:fetch": async () => (await import("../ingest/fetch.ts")).fetchDatasets(),
  async "data:submission"() {
    build("catalog");
    const { fileFromIssue } = await import("../submit/issue.ts");
    console.log(await fileFromIssue(args[0], inRoot("data/results"), args[1]));
  },
  "bench:browser": async () => (await import("../bench/browser.ts")).benchBrowser(args),
  async "bench:site"() {
    build("all");
    const { writeDataset } = await import("../build/write-dataset.ts");
    await (await import("../bench/site.ts")).benchSite(writeDataset);
  },
  async "bench:run"() {
    build("all");
    await (await import("../bench/default-run.ts")).benchDefaultRun(args);
  },
  async "bench:submissions"() {
    build("all");
    const { writeSubmissions } = await import("../build/write-submissions.ts");
    await (await import("../bench/submissions.ts")).benchSubmissions(args, writeSubmissions);
  },
  async "bench:ingest"() {
    build("command");
    await (await import("../bench/ingest.ts")).benchIngest();
  },
  async "bench:accuracy"() {
    build("catalog");
    await (await import("../bench/accuracy/main.ts")).benchAccuracy(args);
  },
};

await asScript(() => {
  const perform = TASKS[task];
  if (!perform) throw new SetupError(`there is no task "${task}".`);
  return perform();
});
