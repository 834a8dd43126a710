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
      code.includes(address("thread.ts"))
        ? code.replaceAll(address("thread.ts"), placeholder)
        : null,
    renderChunk: (code) => code.replaceAll(placeholder, address("thread.js")),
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
        { find: /^.*\/workerHelpers\.js$/, replacement: inRoot("web/library/prover/parts.ts") },
      ],
    },
    build: {
      lib: { entry, formats: ["es"], fileName },
      outDir,
      emptyOutDir: fileName === "index",
      target: "es2022",
      // Comlink is bundled, and its licence asks that its notice be kept.
      rolldownOptions: { output: { comments: { legal: true } } },
    },
  });

function writeDeclarations(): void {
  run(process.execPath, [inRoot("node_modules/typescript/bin/tsc"), "--project", "web/library"]);
  const copy = (from: string, to: string) =>
    writeFileSync(
      inRoot("dist", `${to}.d.ts`),
      readFileSync(inRoot("generated/declarations", `${from}.d.ts`), "utf8")
        .replaceAll("../core/base/types.ts", "../library/types.js")
        .replaceAll("../core/proving/types.ts", "./types.js")
        .replaceAll("./error.ts", "./error.js"),
    );
  copy("generated/types", "library/types");
  copy("web/core/proving/types", "groth16/types");
  copy("web/library/index", "library/index");
  copy("web/library/groth16", "groth16/index");
  for (const folder of ["library", "groth16"]) copy("web/library/error", `${folder}/error`);
}

if (process.argv[2] === "rest") {
  await bundle("web/library/groth16.ts", "dist/groth16");
  await bundle("web/library/prover/thread.ts", "dist/groth16", "thread");
  writeDeclarations();
} else await bundle("web/library/index.ts", "dist/library");
