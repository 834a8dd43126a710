import { createServer, type RequestListener, type Server } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { type AddressInfo, isIPv6 } from "node:net";
import compression from "@polka/compression";
import sirv from "sirv";
import { InputError, messageOf } from "../core/base/errors.ts";
import { HEADERS } from "../core/site/headers.ts";

const DEFAULT_PORT = 4173;

export interface ServeOptions {
  /** Loopback, unless given. */
  host?: string;
  /** In PEM. Away from loopback, browsers give threads only to HTTPS pages. */
  tls?: { cert: Buffer; key: Buffer };
  /** Each takes every request whose path starts with its key. */
  routes?: Record<string, RequestListener>;
}

function listen(
  server: Server,
  port: number,
  host: string,
): Promise<NodeJS.ErrnoException | undefined> {
  return new Promise((resolve) => {
    server.once("error", resolve).listen(port, host, () => resolve(undefined));
  });
}

function siteListener(folder: string, routes: Record<string, RequestListener>): RequestListener {
  // `dev` looks at the disk on each request, so a rebuild shows without a restart.
  const files = sirv(folder, { dev: true, etag: true });
  const compress = compression({ mimes: /text|javascript|json|xml|wasm/ });
  return (request, response) => {
    compress(request, response);
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
    const [, route] = Object.entries(routes).find(([path]) => request.url?.startsWith(path)) ?? [];
    // Pages link to their assets relatively, which needs the final slash.
    const [, page, query = ""] = /^\/([a-z]+)(\?.*)?$/.exec(request.url ?? "") ?? [];
    if (route) route(request, response);
    else if (page) response.writeHead(308, { Location: `/${page}/${query}` }).end();
    else
      files(request, response, () => {
        response.writeHead(404, { "Content-Type": "text/plain" }).end("Not found\n");
      });
  };
}

function secureServer(tls: NonNullable<ServeOptions["tls"]>, listener: RequestListener): Server {
  try {
    return createSecureServer(tls, listener);
  } catch (error) {
    throw new InputError(
      "malformed",
      `The certificate and key are not a pair in PEM: ${messageOf(error)}`,
    );
  }
}

/** Serves a folder. With no port, it takes the default or else any that is free. */
export async function serve(
  folder: string,
  port?: number,
  { host = "127.0.0.1", tls, routes = {} }: ServeOptions = {},
): Promise<{ server: Server; url: string }> {
  const listener = siteListener(folder, routes);
  const server = tls ? secureServer(tls, listener) : createServer(listener);
  let error = await listen(server, port ?? DEFAULT_PORT, host);
  if (error?.code === "EADDRINUSE" && port === undefined) error = await listen(server, 0, host);
  if (error?.code === "EADDRINUSE")
    throw new InputError(
      "unavailable",
      `Cannot listen on port ${port}: it is in use. Choose another with --port.`,
    );
  if (error) throw new InputError("unavailable", `Cannot listen on ${host}: ${error.message}`);
  const authority = `${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
  return { server, url: `${tls ? "https" : "http"}://${authority}/` };
}
