// What tells this browser's runs from those of another with the same name.
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, randomBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import type { BenchRecord } from "../../core/base/types.ts";
import { publicKeyOf, signed, signerOf } from "../../core/records/signature.ts";
import { modelId } from "../../core/submissions/models.ts";

const KEY = "zkgauge signing secret";

/** It differs with the model, so that runs under two models' names cannot be linked. Nothing, where storage is off. */
function secretKey(name = ""): Uint8Array | undefined {
  try {
    const secret = localStorage.getItem(KEY) ?? bytesToHex(randomBytes(32));
    localStorage.setItem(KEY, secret);
    return hmac(sha256, hexToBytes(secret), utf8ToBytes(modelId(name)));
  } catch {
    return undefined;
  }
}

export function signedHere(record: BenchRecord): BenchRecord {
  const key = secretKey(record.machine.label);
  return key ? signed(record, key) : record;
}

export function isFromThisBrowser(record: BenchRecord): boolean {
  const key = secretKey(record.machine.label);
  return key !== undefined && signerOf(record) === publicKeyOf(key);
}
