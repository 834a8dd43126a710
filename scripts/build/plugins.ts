// What the site's build adds to Vite's.
import { readFileSync } from "node:fs";
import type { Plugin } from "vite";
import { ASSET_CACHING, CONTENT_SECURITY_POLICY, HEADERS } from "../../web/core/site/headers.ts";
import { inRoot } from "../tools/paths.ts";

/** What every page has, so that its index.html holds only what is its own. */
export function commonTags(): Plugin {
  return {
    name: "common-tags",
    transformIndexHtml: {
      // Before Vite makes the icon's address relative.
      order: "pre",
      handler: () => [
        {
          tag: "meta",
          attrs: { name: "viewport", content: "width=device-width, initial-scale=1" },
          injectTo: "head",
        },
        { tag: "link", attrs: { rel: "icon", href: "/icon.svg" }, injectTo: "head" },
        {
          tag: "noscript",
          children: "zkgauge computes everything in your browser, and needs JavaScript for that.",
          injectTo: "body",
        },
      ],
    },
  };
}

/** The policy in each page, and the files that must be at the site's root. */
export function deployment(): Plugin {
  const lines = Object.entries(HEADERS).map(([name, value]) => `  ${name}: ${value}\n`);
  const files = {
    _headers: `/*\n${lines.join("")}/assets/*\n  Cache-Control: ${ASSET_CACHING}\n`,
    // A service worker controls only its own folder.
    "coi-serviceworker.js": readFileSync(
      inRoot("node_modules/coi-serviceworker/coi-serviceworker.js"),
    ),
  };
  return {
    name: "deployment",
    // Vite's development server needs inline scripts and styles.
    apply: "build",
    transformIndexHtml: (html) =>
      html.replace(
        /<meta charset.*>/,
        `$&\n    <meta http-equiv="Content-Security-Policy" content="${CONTENT_SECURITY_POLICY}" />`,
      ),
    generateBundle() {
      for (const [fileName, source] of Object.entries(files))
        this.emitFile({ type: "asset", fileName, source });
    },
  };
}

/** For the first site of `npm start`, whose run page offers none of what these files are for. */
export function withoutBenchmarks(): Plugin {
  const absent = "\0absent-benchmark";
  return {
    name: "without-benchmarks",
    enforce: "pre",
    resolveId: (id) => (/generated\/(?:bundles|circom|noir)\//.test(id) ? absent : undefined),
    load: (id) =>
      id === absent ? 'throw new Error("it is still being built"); export default {};' : undefined,
  };
}

/** WebKit runs a worker's entry a second time when a chunk imports from it. An entry that exports nothing is safe. */
export function bareWorkerEntry(): Plugin {
  return {
    name: "bare-worker-entry",
    // Vite overrides this where it is given as an option.
    options: (options) => ({ ...options, preserveEntrySignatures: "strict" }),
  };
}

/**
 * Gives Observable Plot its own copies of the d3 packages that every page loads first. Each is one module, so
 * otherwise all that Plot uses of them would be in the calculator's first download.
 */
export function ownD3ForPlot(): Plugin {
  return {
    name: "own-d3-for-plot",
    apply: "build",
    enforce: "pre",
    resolveId: {
      filter: { id: /^d3-(?:array|format)$/ },
      async handler(source, importer) {
        const found = importer?.includes("node_modules") && (await this.resolve(source, importer));
        return found ? { ...found, id: `${found.id}?plot` } : null;
      },
    },
  };
}
