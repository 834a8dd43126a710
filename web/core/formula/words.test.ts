import { expect, test } from "vitest";
import { loadDefinitions } from "./recipes.ts";
import { searchAmong } from "./words.ts";

const search = searchAmong(await loadDefinitions());
const namesFor = (words: string) => search(words).map(({ name }) => name);

test.each([
  ["multi-scalar multiplication", "msm_G1"],
  ["multiexponentiation", "msm_G1"],
  ["Pippenger in G2", "msm_G2"],
  ["pairings", "pairing"],
  ["product of pairings", "msm_Gt"],
  ["Fourier transform", "fft"],
  ["NTT", "fft"],
  ["field multiplications", "mul_ff"],
  ["scalar multiplication in G1", "mul_G1"],
  ["point addition", "add_G1"],
  ["hash to curve", "hash_to_G1"],
  ["dot product", "ip_ff"],
  ["groth16 verification", "groth16_verify"],
  ["size of a Dory proof", "dory_proof_bytes"],
  ["gnark_plonk_pr", "gnark_plonk_prove"],
  ["msmg2", "msm_G2"],
  ["dollars", "cost"],
])("%s finds %s first", (words, name) => {
  expect(namesFor(words)[0]).toBe(name);
});

test("every word must be found, and punctuation alone finds nothing", () => {
  expect(namesFor("dory halo2")).toEqual([]);
  expect(namesFor("???")).toEqual([]);
  expect(namesFor("constructor")).toEqual([]);
});

test("signatures, blobs and decompression are found by what people call them", () => {
  const among = searchAmong([
    { name: "fft_G1", description: "FFT over G1" },
    { name: "decompress_G2", description: "Decompression in G2" },
    { name: "bls_verify", description: "Checking one." },
    { name: "threshold_bls_combine", description: "Combining t of them." },
    { name: "bbs_present", description: "Showing one." },
    { name: "blob_commit", description: "Committing to one." },
  ]);
  const expected = {
    "Fourier transform of points": "fft_G1",
    "deserialize a point": "decompress_G2",
    "signature verification": "bls_verify",
    "signature shares": "threshold_bls_combine",
    "anonymous credentials": "bbs_present",
    "EIP-4844 commitment": "blob_commit",
  };
  for (const [words, name] of Object.entries(expected))
    expect(among(words).map((one) => one.name)).toEqual([name]);
});
