// What a link may lack, or have lacked, to give its figures to another reader.
import type { ReactNode } from "react";
import type { ConfigurationId, DatasetIndex } from "../../core/base/types.ts";
import { ownText } from "../../core/dataset/own.ts";
import { MODEL_PREFIX } from "../../core/submissions/paths.ts";
import { Notice } from "../../ui/Notice.tsx";
import { siteUrl } from "../../ui/site.ts";
import type { Link } from "./link.ts";

interface Props {
  index: DatasetIndex;
  link: Link;
  /** Absent where the link names a configuration that does not exist. */
  base?: ConfigurationId;
}

export function LinkNotices({ index, link, base }: Props): ReactNode {
  if (link.snapshot) return null;
  const lacksMachine =
    !base && link.machine && !index.machines.some(({ id }) => id === link.machine);
  return (
    <>
      {link.v && link.v !== index.version && (
        <Notice>
          The data has changed since this link was made: it names dataset {link.v}, and these
          figures come from {index.version}. To keep figures as they are, use Copy link or Save a
          snapshot, which carry the measurements too.
        </Notice>
      )}
      {lacksMachine && (
        <Notice>
          A machine that was imported or measured lives only in the browser where that was done. Ask
          the sender to use Copy link, which carries its measurements, or{" "}
          <a href={siteUrl("import/")}>import its record</a> here.
        </Notice>
      )}
      {base && !base.machine.startsWith(MODEL_PREFIX) && ownText(index, [base]) && (
        <p className="quiet hint">
          Your measurements live only in this browser, and the address bar does not carry them. Copy
          link does.
        </p>
      )}
    </>
  );
}
