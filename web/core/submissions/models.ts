// A device's model, from the name that a visitor gives it. However the name is spelt, it is one model.
import { shortHash } from "../base/hash.ts";
import type { Machine } from "../base/types.ts";
import { MACHINES } from "../catalog/catalog.ts";
import { THIS_DEVICE } from "../records/identity.ts";
import { MODEL_PREFIX } from "./paths.ts";

const MAKERS = /^(?:apple|google|samsung)\s+(?=\S)/;
const LONGEST_ID = 40;

/** Samsung's phones tell a browser only their model number, whose last letters name a region. */
const GALAXIES: Record<string, string> = {
  G991: "S21",
  G996: "S21+",
  G998: "S21 Ultra",
  S901: "S22",
  S906: "S22+",
  S908: "S22 Ultra",
  S911: "S23",
  S916: "S23+",
  S918: "S23 Ultra",
  S921: "S24",
  S926: "S24+",
  S928: "S24 Ultra",
  S931: "S25",
  S936: "S25+",
  S938: "S25 Ultra",
};

/** The name that people know, if `name` is a model number that we know. */
export function marketName(name: string): string {
  const galaxy = GALAXIES[/^SM-([GS]\d{3})\w*$/i.exec(name.trim())?.[1]?.toUpperCase() ?? ""];
  return galaxy ? `Galaxy ${galaxy}` : name.trim();
}

/** It ignores case, spaces, punctuation trademark signs and the maker's name, and is safe as a file's name. */
export function modelId(name: string): string {
  const words = marketName(name.normalize("NFKC"))
    .toLowerCase()
    .replace(MAKERS, "")
    .replace(/\((?:r|tm)\)/g, "");
  const key = words.replaceAll("+", "plus").replace(/[^\p{L}\p{N}]/gu, "") || words;
  const plain = key.replace(/[^a-z0-9]/g, "").slice(0, LONGEST_ID);
  return MODEL_PREFIX + (plain === key ? plain : `${plain}_${shortHash(key)}`);
}

/** What a record is called until its model is named. */
export const UNNAMED = "Unnamed device";

const PLACEHOLDERS = [UNNAMED, THIS_DEVICE.label].map(modelId);

export const namesAModel = (name: string): boolean =>
  /[\p{L}\p{N}]/u.test(name) && !PLACEHOLDERS.includes(modelId(name));

/** The catalogue's phones and laptops, by their models' ids. */
export const CATALOGUED: Map<string, Machine> = new Map(
  MACHINES.flatMap((machine): [string, Machine][] =>
    machine.label && machine.class !== "server" ? [[modelId(machine.label), machine]] : [],
  ),
);
