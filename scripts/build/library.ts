// The package's entry points. With the argument `rest`, what needs the benchmark bundles: the Groth16
// prover, and the declarations of both entry points.
import { readFileSync, writeFileSync } from "node:fs";
import { build, type Plugin } from "vite";
import { inRoot, ROOT } from "../tools/paths.ts";
import { run } from "../tools/process.ts";

/**
 * An application's bundler follows a worker only where the script says `new Worker(new URL("./FILE",
 * import.meta.url))`. Vite would rewrite that expression here, so it is hidden until the output is written.
 */
function plainWorkerAddress(): Plugin {
  const address = (file: string) => `new URL("./${file}", import.meta.url)`;
  const placeholder = "ZKGAUGE_THREAD_ADDRESS";
  return {
    name: "plain-worker-address",
    enforce: "pre",
    transform: (code) =>
      code.includes(address("thread.ts")) ? code.replace(address("thread.ts"), placeholder) : null,
    renderChunk: (code) => code.replace(placeholder, address("thread.js")),
  };
}

// As a library, Vite puts the WASM inside the scripts, so they need no loader in any host.
const bundle = (entry: string, outDir: string, fileName = "index") =>
  build({
    configFile: false,
    root: ROOT,
    base: "./",
    publicDir: false,
    logLevel: "warn",
    plugins: [plainWorkerAddress()],
    resolve: {
      alias: [
        { find: /^.*\/workerHelpers\.js$/, replacement: inRoot("web/library/threads/parts.ts") },
      ],
    },
    build: {
      lib: { entry, formats: ["es"], fileName },
      outDir,
      emptyOutDir: fileName === "index",
      target: "es2022",
    },
  });

function writeDeclarations(): void {
  run(process.execPath, [inRoot("node_modules/typescript/bin/tsc"), "--project", "web/library"]);
  const declared = (path: string) => readFileSync(inRoot("generated/declarations", path), "utf8");
  writeFileSync(inRoot("dist/library/types.d.ts"), declared("generated/types.d.ts"));
  writeFileSync(
    inRoot("dist/library/index.d.ts"),
    declared("web/library/index.d.ts").replaceAll("../core/base/types.ts", "./types.js"),
  );
  writeFileSync(inRoot("dist/groth16/types.d.ts"), declared("web/core/proving/types.d.ts"));
  writeFileSync(
    inRoot("dist/groth16/index.d.ts"),
    declared("web/library/groth16.d.ts").replaceAll("../core/proving/types.ts", "./types.js"),
  );
}

if (process.argv[2] === "rest") {
  await bundle("web/library/groth16.ts", "dist/groth16");
  await bundle("web/library/threads/thread.ts", "dist/groth16", "thread");
  writeDeclarations();
} else await bundle("web/library/index.ts", "dist/library");
