// The circom circuits that are compiled here, each with an input that satisfies it.
import { createHash, generateKeyPairSync, sign } from "node:crypto";
import type { KnownCircuit } from "../../web/core/base/types.ts";

export interface CircomSource {
  id: string;
  include: string;
  /** What follows `component main`. */
  main: string;
  input(): object;
  /** For those that go into `data/circuits/`. */
  known?: Pick<KnownCircuit, "label" | "statement" | "size">;
}

const digest = (data: string | Buffer) => createHash("sha256").update(data).digest();
const integer = (bytes: Buffer) => BigInt(`0x${bytes.toString("hex")}`);
const element = (seed: string | number) => String(integer(digest(String(seed))) >> 8n);
const elements = (length: number) => Array.from({ length }, (_, i) => element(i));

const [LIMB_BITS, LIMBS] = [121, 17];
const HEADER_BYTES = 640;
const DECODED_BYTES = 192;
const HEADER = Buffer.from(`subject:${"A header as long as a usual one. ".repeat(16)}`);

function signed(message: Buffer): Record<"digest" | "signature" | "modulus", string[]> {
  const { privateKey, publicKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const limbs = (bytes: Buffer) =>
    Array.from({ length: LIMBS }, (_, i) =>
      String(BigInt.asUintN(LIMB_BITS, integer(bytes) >> BigInt(i * LIMB_BITS))),
    );
  return {
    digest: limbs(digest(message)),
    signature: limbs(sign("sha256", message, privateKey)),
    modulus: limbs(Buffer.from(publicKey.export({ format: "jwk" }).n as string, "base64url")),
  };
}

const semaphore = (depth: number): CircomSource => ({
  id: `semaphore_${depth}`,
  include: "@semaphore-protocol/circuits/src/semaphore.circom",
  main: `{public [message, scope]} = Semaphore(${depth})`,
  input: () => ({
    secret: element("secret"),
    merkleProofLength: depth,
    merkleProofIndex: 0x5a5a5 % 2 ** depth,
    merkleProofSiblings: elements(depth),
    message: element("message"),
    scope: element("scope"),
  }),
});

const poseidonTree = (id: string, leaves: number): CircomSource => ({
  id,
  include: "tree.circom",
  main: `= Tree(${leaves})`,
  input: () => ({ leaves: elements(leaves) }),
});

export const SOURCES: CircomSource[] = [
  {
    id: "sha256",
    include: "circomlib/circuits/sha256/sha256.circom",
    main: "= Sha256(256)",
    input: () => ({ in: [...integer(digest("")).toString(2).padStart(256, "0")] }),
  },
  semaphore(10),
  {
    ...semaphore(20),
    known: { label: "Semaphore 4, at depth 20", statement: "semaphore", size: 20 },
  },
  poseidonTree("poseidon_tree", 64),
  poseidonTree("poseidon_tree_256", 256),
  {
    id: "base64",
    include: "@zk-email/circuits/lib/base64.circom",
    main: `= Base64Decode(${DECODED_BYTES})`,
    input: () => ({ in: [...Buffer.from(HEADER.toString("base64", 0, DECODED_BYTES))] }),
  },
  {
    id: "rsa2048",
    include: "@zk-email/circuits/lib/rsa.circom",
    main: `{public [modulus]} = RSAVerifier65537(${LIMB_BITS}, ${LIMBS})`,
    input() {
      const { digest: message, signature, modulus } = signed(HEADER);
      return { message, signature, modulus };
    },
    known: { label: "An RSA-2048 signature, by zk-email's circuit", statement: "rsa2048", size: 1 },
  },
  {
    id: "zk_email",
    include: "@zk-email/circuits/email-verifier.circom",
    main: `= EmailVerifier(${HEADER_BYTES}, 64, ${LIMB_BITS}, ${LIMBS}, 1, 0, 0, 0)`,
    input() {
      // It takes the header with SHA-256's padding.
      const [padded, length] = [
        Buffer.alloc(HEADER_BYTES),
        64 * Math.ceil((HEADER.length + 9) / 64),
      ];
      padded.set([...HEADER, 0x80]);
      padded.writeUInt32BE(8 * HEADER.length, length - 4);
      const { signature, modulus } = signed(HEADER);
      return { emailHeader: [...padded], emailHeaderLength: length, pubkey: modulus, signature };
    },
    known: {
      label: `zk-email, for a header of ${HEADER_BYTES} bytes and no body`,
      statement: "zk_email",
      size: HEADER_BYTES,
    },
  },
];

export const sourceOf = (id: string): CircomSource =>
  SOURCES.find((one) => one.id === id) as CircomSource;
