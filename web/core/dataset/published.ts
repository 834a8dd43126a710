// The site's dataset.json, which has every configuration in one file.
import { InputError, messageOf } from "../base/errors.ts";
import { type Dataset, datasetOf } from "./dataset.ts";

export const datasetFile = ({ index: { version, machines }, configurations }: Dataset) => ({
  format: 1,
  unit: "ns",
  version,
  machines,
  configurations,
});

/** Nothing, if the text is something else. */
export function readDataset(text: string): Dataset | undefined {
  if (!/"configurations"\s*:\s*\[/.test(text) || !/"machines"\s*:\s*\[/.test(text))
    return undefined;
  try {
    const { machines, configurations }: ReturnType<typeof datasetFile> = JSON.parse(text);
    // Its version is the hash of its figures again, so that an edited file does not pass for the original.
    return datasetOf(configurations, machines);
  } catch (error) {
    throw new InputError("invalid", `This dataset is damaged: ${messageOf(error)}`);
  }
}
