// The built Merkle circuit's files, and an input for it.
import { range } from "d3-array";
import { inRoot } from "../../scripts/tools/paths.ts";

export const merklePath = (type) => inRoot(`generated/circom/merkle.${type}`);

export const MERKLE_INPUT = {
  leaf: "7",
  siblings: range(36).map((level) => String(BigInt(level + 3) ** 40n)),
  isRight: range(36).map((level) => Number(level % 3 === 0)),
};
