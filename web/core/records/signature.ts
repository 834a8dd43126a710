// Everything in a submission is published, so no value in it can prove who sent it. A device signs its
// records instead: `machine.device` is its public key, and the secret key never leaves its browser.
import { getPublicKey, hashes, sign, verify } from "@noble/ed25519";
import { sha512 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { sort } from "d3-array";
import type { BenchRecord } from "../base/types.ts";

// The browser's own cryptography is absent over plain HTTP, as a collector on a LAN may be served.
hashes.sha512 = (message) => Uint8Array.from(sha512(message));

const withSortedKeys = (_: string, value: unknown) =>
  value && typeof value === "object" && !Array.isArray(value)
    ? Object.fromEntries(sort(Object.entries(value), ([key]) => key))
    : value;

/** The receiver sets the machine's id and the time of arrival, and a migration the format's number, so those are not signed. */
function signedBytes(record: BenchRecord): Uint8Array {
  const machine = { ...record.machine, id: undefined };
  const unsigned = { format: undefined, received_at: undefined, signature: undefined };
  const content = { ...record, machine, ...unsigned };
  return utf8ToBytes(JSON.stringify(content, withSortedKeys));
}

export const publicKeyOf = (secretKey: Uint8Array): string => bytesToHex(getPublicKey(secretKey));

export function signed(record: BenchRecord, secretKey: Uint8Array): BenchRecord {
  const claimed = { ...record, machine: { ...record.machine, device: publicKeyOf(secretKey) } };
  return { ...claimed, signature: bytesToHex(sign(signedBytes(claimed), secretKey)) };
}

/** The record's device, if that device has signed the record as it stands. */
export function signerOf(record: BenchRecord): string | undefined {
  const {
    signature = "",
    machine: { device = "" },
  } = record;
  if (!/^[0-9a-f]{128}$/.test(signature) || !/^[0-9a-f]{64}$/.test(device)) return undefined;
  return verify(hexToBytes(signature), signedBytes(record), hexToBytes(device))
    ? device
    : undefined;
}
