import { Compare } from "../../ui/compare/Compare.tsx";
import { fetchDevices } from "../../ui/devices.ts";
import { Loaded } from "../../ui/Loaded.tsx";
import { Notice } from "../../ui/Notice.tsx";
import { mountPage } from "../../ui/Page.tsx";
import { siteUrl } from "../../ui/site.ts";
import type { Link } from "../../ui/useLink.tsx";
import { OtherCircuits } from "./OtherCircuits.tsx";
import { PriceOnModel } from "./PriceOnModel.tsx";
import { Submissions } from "./Submissions.tsx";
import { devicesTab } from "./tab.ts";
import "./devices.css";

const FIELDS = { above: ["workload", "within", "kind"], folded: [], atChart: [] };

async function load() {
  const fetched = await fetchDevices();
  const ranked = devicesTab(fetched.devices);
  const tab = (link: Link<string>) => {
    const seconds = link.number("within", "Within (s)", "2");
    return ranked(link, seconds && seconds * 1e9);
  };
  return { ...fetched, tab };
}

mountPage(
  "devices/",
  <>
    <h1>
      Can people's browsers prove it? <a href={siteUrl("run/")}>Try yours.</a>
    </h1>
    <Loaded load={load}>
      {({ devices, failures, tab }) => (
        <>
          {failures.map((failure) => (
            <Notice key={failure}>{failure}</Notice>
          ))}
          <Compare tab={tab} rankedBy="workload" fields={FIELDS} />
          <p>
            To see which hash and arity your device can afford,{" "}
            <a href={siteUrl("run/?hash=poseidon,poseidon2")}>run some circuits</a>. Those that
            prove within your time limit are then listed here.
          </p>
          <OtherCircuits />
          <PriceOnModel devices={devices} />
          <Submissions />
        </>
      )}
    </Loaded>
  </>,
);
