// The prover's two WASM modules. Each is a chunk of its own, so only the one in use is downloaded.

const CHUNKS = {
  threaded: () => import("#generated/bundles/groth16-threaded/index_bg.wasm?url"),
  unshared: () => import("#generated/bundles/groth16-unshared/index_bg.wasm?url"),
};

/** The build makes the address a `data:` URL. Fetching it would need a page's security policy to allow that. */
export async function compiled(variant: keyof typeof CHUNKS): Promise<WebAssembly.Module> {
  const { default: address } = await CHUNKS[variant]();
  const text = atob(address.slice(address.indexOf(",") + 1));
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return WebAssembly.compile(bytes);
}
