import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Command } from "commander";
import { InputError, messageOf } from "../../core/base/errors.ts";
import { loadValidator, requireBuilt, SITE } from "../../node/host.ts";
import type { ServeOptions } from "../../node/server.ts";
import { print } from "../common/output.ts";
import { wholeNumber } from "../common/query.ts";

interface Options {
  port?: number;
  host?: string;
  collect?: string;
  cert?: string;
  key?: string;
}

function readPem(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    throw new InputError("unavailable", `Cannot read ${path}: ${messageOf(error)}`);
  }
}

async function collectorRoutes(folder: string): Promise<ServeOptions["routes"]> {
  const { collector, ROUTE } = await import("../../node/collector.ts");
  loadValidator();
  return { [ROUTE]: collector(folder) };
}

export function addServe(program: Command): void {
  program
    .command("serve")
    .description("serve the built site, with the headers that threads need")
    .option("--port <port>", "the port; 0 takes any that is free", wholeNumber(0, 65535))
    .option("--host <address>", "the address to listen on, in place of loopback")
    .option("--collect <folder>", "accept submitted results, and keep them in this folder")
    .option("--cert <file>", "serve HTTPS with this PEM certificate, which phones need for threads")
    .option("--key <file>", "the certificate's PEM key")
    .addHelpText("after", "\nExample:\n  zkgauge serve --port 8080 --collect results")
    .action(async ({ port, host, collect, cert, key }: Options, command: Command) => {
      if (!cert !== !key) command.error("error: --cert and --key go together");
      requireBuilt(join(SITE, "index.html"));
      const { serve } = await import("../../node/server.ts");
      const { packedRoutes } = await import("../../node/packed.ts");
      const { url } = await serve(SITE, port, {
        host: host || undefined,
        tls: cert && key ? { cert: readPem(cert), key: readPem(key) } : undefined,
        routes: { ...packedRoutes(SITE), ...(collect && (await collectorRoutes(collect))) },
      });
      print(`zkgauge is at ${url}`);
    });
}
