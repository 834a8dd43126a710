import { messageOf } from "../core/base/errors.ts";
import { type Device, storedDevices } from "../core/dataset/devices.ts";
import { PATHS } from "../core/submissions/paths.ts";
import { fetchJson } from "./site.ts";
import { storedRecords } from "./store.ts";
import { fetchSummed } from "./submissions.ts";

/** The visitor's devices, the site's and the submitted models. What does not load is named, and the rest stays. */
export async function fetchDevices(): Promise<{ devices: Device[]; failures: string[] }> {
  const failures: string[] = [];
  const listed = (loading: Promise<Device[]>, what: string) =>
    loading.catch((error) => {
      failures.push(`${what} are left out: ${messageOf(error)}`);
      return [];
    });
  const [stored, measured, submitted] = await Promise.all([
    storedRecords().catch(() => []),
    listed(fetchJson("data/devices.json"), "The site's own devices"),
    listed(fetchSummed(PATHS.devices), "Visitors' submissions"),
  ]);
  const own = storedDevices(stored.map(({ record }) => record));
  return { devices: [...own, ...measured, ...submitted], failures };
}
