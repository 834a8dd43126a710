// The headers that the site is served with, by `zkgauge serve` and by hosts that read `_headers`.

/**
 * Pages carry it too, for hosts that send no headers. ffjavascript makes its workers from blobs, and
 * bb.js fetches its WASM from a data URL.
 */
export const CONTENT_SECURITY_POLICY: string = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self' blob:",
  "connect-src 'self' data:",
  "style-src 'self'",
  "font-src 'self'",
  "img-src 'self' blob: data:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

/** Without these, browsers withhold the shared memory that threads need. */
export const ISOLATION: Record<string, string> = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

export const HEADERS: Record<string, string> = {
  ...ISOLATION,
  "Content-Security-Policy": `${CONTENT_SECURITY_POLICY}; frame-ancestors 'none'`,
  "X-Content-Type-Options": "nosniff",
};

/** An asset's name has a hash of its contents, so a browser may keep it for good. */
export const ASSET_CACHING = "public, max-age=31536000, immutable";
