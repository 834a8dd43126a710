// The site. In the mode `early`, the run page's benchmarks are not built yet.
import { cpSync, existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { packAssets } from "../../web/node/packed.ts";
import { inRoot } from "../tools/paths.ts";

/** Scripts go in before the pages that name them, and old ones go last: the site may be in use. */
function publish(built: string, site: string): void {
  const assets = join(site, "assets");
  cpSync(join(built, "assets"), assets, { recursive: true });
  cpSync(built, site, { recursive: true, filter: (path) => path !== join(built, "assets") });
  for (const name of readdirSync(assets))
    if (!existsSync(join(built, "assets", name))) rmSync(join(assets, name));
}

const mode = process.argv[2];
await build({ configFile: inRoot("vite.config.ts"), mode, logLevel: "warn" });
publish(inRoot("generated/site"), inRoot("dist/site"));
if (mode === "production") packAssets(inRoot("dist/site"));
