import { existsSync, readdirSync, readFileSync } from "node:fs";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { downloadSizes } from "./scripts/build/downloads.ts";
import {
  bareWorkerEntry,
  commonTags,
  deployment,
  ownD3ForPlot,
  withoutBenchmarks,
} from "./scripts/build/plugins.ts";
import { inRoot } from "./scripts/tools/paths.ts";
import { repository } from "./scripts/tools/repository.ts";
import { WORKLOADS } from "./web/runner/workloads/index.ts";

const PAGES = inRoot("web/pages");

/** The version of each crate and package that a workload measures, for its records. */
function libraryVersions(): Record<string, string> {
  const lock = readFileSync(inRoot("wasm/Cargo.lock"), "utf8");
  const crates = [...lock.matchAll(/^name = "(.*)"\r?\nversion = "(.*)"/gm)];
  const versionOf = (name: string): string =>
    // The lock lists versions in ascending order, and the older arkworks serves only the sumcheck and a test's oracle.
    crates.findLast((crate) => crate[1] === name)?.[2] ??
    JSON.parse(readFileSync(inRoot("node_modules", name, "package.json"), "utf8")).version;
  return Object.fromEntries(WORKLOADS.map(({ versionOf: name }) => [name, versionOf(name)]));
}

/** In the mode `early`, the benchmarks are not built yet. */
export default defineConfig(({ mode }) => ({
  root: PAGES,
  base: "./",
  publicDir: inRoot("public"),
  plugins: [react(), commonTags(), deployment(), ownD3ForPlot()],
  define: {
    LIBRARY_VERSIONS: JSON.stringify(libraryVersions()),
    DOWNLOAD_SIZES: JSON.stringify(mode === "early" ? {} : downloadSizes()),
    IS_BUILDING: mode === "early",
    REPOSITORY: JSON.stringify(repository()),
  },
  worker: {
    format: "es",
    plugins: () => [bareWorkerEntry(), mode === "early" && withoutBenchmarks()],
  },
  build: {
    outDir: inRoot("generated/site"),
    emptyOutDir: true,
    target: "es2022",
    assetsInlineLimit: 0,
    rolldownOptions: {
      input: [".", ...readdirSync(PAGES)]
        .map((page) => `${PAGES}/${page}/index.html`)
        .filter(existsSync),
    },
  },
}));
