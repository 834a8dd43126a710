// The zkgauge command.
import { chmodSync } from "node:fs";
import { build } from "vite";
import { inRoot, ROOT } from "../tools/paths.ts";
import { repository } from "../tools/repository.ts";

await build({
  configFile: false,
  root: ROOT,
  publicDir: false,
  logLevel: "warn",
  define: { REPOSITORY: JSON.stringify(repository()) },
  // Bundled dependencies start faster than a tree of modules. bb.js finds its WASM beside itself.
  ssr: { noExternal: true, external: ["@aztec/bb.js"] },
  build: {
    ssr: "web/cli/main.ts",
    outDir: "dist/cli",
    target: "node20",
    rolldownOptions: {
      output: {
        entryFileNames: "zkgauge.js",
        chunkFileNames: "[name]-[hash].js",
        banner: ({ isEntry }) => (isEntry ? "#!/usr/bin/env node" : ""),
      },
    },
  },
});
chmodSync(inRoot("dist/cli/zkgauge.js"), 0o755);
