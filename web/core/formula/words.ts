// Finds what a formula can contain by ordinary words, for the editor's completion and the Reference's search.
import { sort, sum } from "d3-array";
import { findOperation } from "../catalog/catalog.ts";

/** An entry whose name or description has a word on the left is also found by the words on the right. */
const OTHER_WORDS: Record<string, string> = {
  msm: "multi-scalar multiplication, multi-exponentiation, Pippenger",
  fft: "fast Fourier transform, number-theoretic transform, NTT, DFT, inverse, IFFT, interpolation",
  pairing: "bilinear map, ate",
  "multi-pairing": "product of pairings",
  g1: "elliptic curve point, group element",
  g2: "elliptic curve point, group element",
  gt: "target group",
  ff: "scalar field element, Fr",
  fq: "base field element, Fp",
  mul: "multiply, product",
  scalar: "exponentiation",
  add: "plus, sum",
  sub: "minus, subtract",
  invert: "inverse, division, divide, reciprocal",
  ip: "dot product",
  decompress: "deserialize, deserialise, decode, parse, read a compressed point",
  subgroup: "membership, validate",
  lde: "Reed-Solomon encoding",
  merkle: "tree, hash",
  poseidon2: "hash",
  sha256: "hash, SHA2",
  keccak: "hash",
  blake3: "hash",
  prove: "prover, proof generation",
  verify: "verifier, verification, check",
  setup: "key generation, keygen, preprocessing",
  keygen: "key generation",
  sign: "signature",
  bytes: "size, length",
  memory: "RAM",
  gas: "Ethereum, EVM, on-chain, fee, Solidity",
  cost: "price, money, dollars, USD, cloud",
  kzg: "Kate, polynomial commitment",
  fri: "polynomial commitment",
  ipa: "inner product argument",
  logup: "lookup argument",
  nova: "folding, IVC, recursion",
  zkvm: "virtual machine, RISC-V",
  sigma: "proof of knowledge, Schnorr",
  bls: "Boneh-Lynn-Shacham signature",
  schnorr: "signature, EdDSA",
  threshold: "distributed, shares, t-of-n",
  bbs: "anonymous credential, selective disclosure, signature",
  blob: "EIP-4844, danksharding, data availability, Ethereum",
  cells: "PeerDAS, EIP-7594",
};

const FILLERS = new Set(["a", "an", "the", "of", "in", "on", "to", "for", "with", "by", "and"]);
const ENDINGS = /(?<=.{3})(?:ications?|ations?|ments?|ings?|ions?|ie[sdr]|e[sdr]?|s|y)$/;

const wordsIn = (text: string): string[] => text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];

export interface Findable {
  name: string;
  description: string;
  /** Other text that finds it, but counts for less than its name and description do. */
  context?: string;
}

const runTogether = (text: string): string => wordsIn(text).join("");

const otherPhrasesFor = (text: string): string[] =>
  [...wordsIn(text), text.toLowerCase()].flatMap((word) =>
    Object.hasOwn(OTHER_WORDS, word) ? (OTHER_WORDS[word] as string).split(", ") : [],
  );

function indexed<Entry extends Findable>(entry: Entry) {
  const { name, description, context = "" } = entry;
  const names = [name, ...(findOperation(name)?.aliases ?? [])];
  const phrases = [description, ...otherPhrasesFor(name)];
  return {
    entry,
    name: runTogether(name),
    phrases: phrases.map(runTogether),
    /** Its words, from the most telling to the least. */
    groups: [names, phrases, [...otherPhrasesFor(description), context]].map((texts) =>
      texts.flatMap((text) => [runTogether(text), ...wordsIn(text)]),
    ),
  };
}

/**
 * Prepares a search among some entries. It gives those that have every word, the best first. A word may be unfinished
 * or have another ending, so "pairings" and "pair" both find `pairing`.
 */
export function searchAmong<Entry extends Findable>(entries: Entry[]): (search: string) => Entry[] {
  const all = entries.map(indexed);
  return (search) => {
    const typed = wordsIn(search);
    if (typed.length === 0) return search.trim() ? [] : entries;
    const telling = typed.filter((word) => !FILLERS.has(word));
    const stems = (telling.length > 0 ? telling : typed).map((word) => word.replace(ENDINGS, ""));
    const whole = typed.join("");
    const ranked = all.flatMap(({ entry, name, phrases, groups }) => {
      // The name itself comes first, then names and phrases that start with the search, and then the rest.
      if (whole === name || whole === `${name}s`) return { entry, rank: -3 };
      if (name.startsWith(whole)) return { entry, rank: -2 };
      if (typed.length > 1 && phrases.some((phrase) => phrase.startsWith(whole)))
        return { entry, rank: -1 };
      const places = stems.map((stem) =>
        groups.findIndex((words) => words.some((word) => word.startsWith(stem))),
      );
      return places.includes(-1) ? [] : { entry, rank: sum(places) };
    });
    return sort(ranked, ({ rank }) => rank).map(({ entry }) => entry);
  };
}
