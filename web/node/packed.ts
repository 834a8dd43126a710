// The site's assets are most of the package, so it holds them compressed, and `serve` expands them.
import {
  createReadStream,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import type { RequestListener } from "node:http";
import { basename, extname, join } from "node:path";
import { pipeline } from "node:stream";
import { brotliCompressSync, constants, createBrotliDecompress } from "node:zlib";
import { ASSET_CACHING } from "../core/site/headers.ts";

const ROUTE = "/assets/";
/** The types that a browser insists on, or that are worth compressing on their way. */
const TYPES: Record<string, string> = {
  ".css": "text/css",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};
/** Quality 9 takes five times as long, and saves less than 1%. */
const SETTINGS = {
  params: {
    [constants.BROTLI_PARAM_QUALITY]: 5,
    [constants.BROTLI_PARAM_LGWIN]: constants.BROTLI_MAX_WINDOW_BITS,
  },
};

/** The package has the second folder, and lacks the first. */
const foldersOf = (site: string) => [join(site, ROUTE), join(site, "../packed-assets")] as const;

export function packAssets(site: string): void {
  const [plain, packed] = foldersOf(site);
  rmSync(packed, { recursive: true, force: true });
  mkdirSync(packed);
  for (const name of readdirSync(plain)) {
    const bytes = brotliCompressSync(readFileSync(join(plain, name)), SETTINGS);
    writeFileSync(join(packed, `${name}.br`), bytes);
  }
}

/** A route for each asset, or none if the site has its assets uncompressed, as it does in a clone. */
export function packedRoutes(site: string): Record<string, RequestListener> {
  const [plain, packed] = foldersOf(site);
  if (existsSync(plain)) return {};
  const routes = readdirSync(packed).map((file): [string, RequestListener] => {
    const name = basename(file, ".br");
    return [
      ROUTE + name,
      (_, response) => {
        response.setHeader("Content-Type", TYPES[extname(name)] ?? "application/octet-stream");
        response.setHeader("Cache-Control", ASSET_CACHING);
        // After an error, the pipeline closes the connection, and the page reports the download.
        pipeline(
          createReadStream(join(packed, file)),
          createBrotliDecompress(),
          response,
          () => {},
        );
      },
    ];
  });
  return Object.fromEntries(routes);
}
