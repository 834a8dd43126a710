// Every submission, newest first, with the reason for holding it back if there is one.
import { type ReactNode, useEffect, useRef, useState } from "react";
import { formatCount } from "../../core/base/format.ts";
import { type ArrivalPage, PATHS, ROWS_PER_PAGE } from "../../core/submissions/paths.ts";
import { DataTable } from "../../ui/DataTable.tsx";
import { Notice } from "../../ui/Notice.tsx";
import { fetchSummed } from "../../ui/submissions.ts";
import { useAsync } from "../../ui/useAsync.ts";

const COLUMNS = ["Received (UTC)", "Device (self-reported)", "First figure", "Counted"].map(
  (heading) => ({ heading }),
);

export function Submissions(): ReactNode {
  const [page, setPage] = useState(1);
  const { value, error } = useAsync(
    async () => ({ page, ...(await fetchSummed<ArrivalPage>(PATHS.newest(page))) }),
    [page],
  );
  const heading = useRef<HTMLHeadingElement>(null);
  const isLoaded = value !== undefined;
  // The browser looks for a link's place before the data has come.
  useEffect(() => {
    if (isLoaded && location.hash === "#submissions") heading.current?.scrollIntoView();
  }, [isLoaded]);
  if (error) return <Notice>The newest submissions are left out: {error}</Notice>;
  if (!value?.total) return null;
  const before = (value.page - 1) * ROWS_PER_PAGE;
  const last = before + value.arrivals.length;
  return (
    <>
      <h2 id="submissions" ref={heading}>
        Newest submissions
      </h2>
      <DataTable
        label="Newest submissions"
        columns={COLUMNS}
        rows={value.arrivals.map(({ at, label, figure, held }) => [
          at.slice(0, 16).replace("T", " "),
          label,
          figure,
          held ? `No. ${held}` : "Yes",
        ])}
      />
      {value.total > ROWS_PER_PAGE && (
        <div className="row tight">
          <button type="button" disabled={before === 0} onClick={() => setPage(value.page - 1)}>
            Newer
          </button>
          <button
            type="button"
            disabled={last >= value.total}
            onClick={() => setPage(value.page + 1)}
          >
            Older
          </button>
          <span className="quiet">
            {formatCount(before + 1)} to {formatCount(last)} of {formatCount(value.total)}
          </span>
        </div>
      )}
    </>
  );
}
