// `npm run dev`: Vite reloads on a change to the site's code, and this on one to Rust or the data.
import { relative } from "node:path";
import sirv from "sirv";
import { createServer } from "vite";
import { ISOLATION } from "../../web/core/site/headers.ts";
import { inRoot, ROOT } from "../tools/paths.ts";
import { taskInBackground } from "../tools/process.ts";

const REBUILT = /^(?:wasm|data)[\\/]/;

export async function develop(): Promise<void> {
  const server = await createServer({
    configFile: inRoot("vite.config.ts"),
    server: {
      host: "127.0.0.1",
      headers: ISOLATION,
      fs: { allow: [ROOT] },
      watch: { ignored: ["**/target/**"] },
    },
    plugins: [
      {
        name: "dataset",
        configureServer({ middlewares }) {
          for (const folder of ["/data", "/submissions"])
            middlewares.use(folder, sirv(inRoot("dist/site", folder), { dev: true }));
        },
      },
    ],
  });
  let building = Promise.resolve();
  server.watcher.add([inRoot("wasm"), inRoot("data")]).on("all", (event, path) => {
    if (event.endsWith("Dir") || !REBUILT.test(relative(ROOT, path))) return;
    building = building.then(async () => {
      if (await taskInBackground("dev:inputs")) server.ws.send({ type: "full-reload" });
    });
  });
  (await server.listen()).printUrls();
}
