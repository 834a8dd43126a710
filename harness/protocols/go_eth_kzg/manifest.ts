import type { ProtocolManifest } from "../../shared/manifest.ts";

export default {
  toolchain: "go",
  versionOf: "github.com/crate-crypto/go-eth-kzg",
  library: "gnark_crypto",
  sizes: [2, 6, 21, 64],
  sizesOf: { blob_verify_cells: [8, 32, 128] },
  unsized: ["blob_commit", "blob_prove", "blob_verify", "blob_verify_point", "blob_prove_cells"],
} satisfies ProtocolManifest;
