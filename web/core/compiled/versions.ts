// Which versions of Barretenberg go with which versions of Noir. The format of a compiled program
// changes often, and two versions of Barretenberg that both read a program count it differently.

/** The versions that the site is built with. A test holds them to package.json. */
export const BUNDLED = { noir: "1.0.0-beta.26", barretenberg: "5.0.0" };

const betas = (...numbers: number[]) => numbers.map((number) => `1.0.0-beta.${number}`);

/**
 * The pairs from beta.0 to beta.17 that bbup installs are listed in barretenberg/bbup/bb-versions.json
 * of AztecProtocol/aztec-packages. The others are pairs that were seen to work.
 */
const PAIRS: [barretenberg: string, noir: string[]][] = [
  ["0.55.0", ["0.33.0", "0.34.0"]],
  ["0.82.2", betas(0, 1, 2, 3)],
  ["0.63.1", betas(0)],
  ["0.84.0", betas(4, 5, 6)],
  ["0.87.0", betas(7, 8, 9, 10, 11, 12)],
  ["1.2.0", betas(13)],
  ["3.0.0-nightly.20251030-2", betas(14)],
  ["3.0.0-nightly.20251104", betas(15, 16, 17)],
  ["3.0.2", betas(17, 18)],
  ["4.1.1", betas(19)],
  [BUNDLED.barretenberg, [BUNDLED.noir]],
  // The native bb in the package of bb.js 5.0.0 gives this as its version.
  ["5.0.0-nightly.20260710", [BUNDLED.noir]],
];

/** The versions that are known to go with this Noir. For a Noir that is not listed there are none. */
export const barretenbergsFor = (noir = ""): string[] =>
  PAIRS.flatMap(([barretenberg, noirs]) => (noirs.includes(noir) ? [barretenberg] : []));

export const goTogether = (noir: string | undefined, barretenberg = ""): boolean =>
  barretenbergsFor(noir).includes(barretenberg);
