import type { ReactNode } from "react";
import { useRead } from "../../api/use-read.js";
import { Card } from "../../components/card.js";
import { Link } from "../../components/link.js";
import { Loaded } from "../../components/loaded.js";
import { Time } from "../../components/status.js";
import { More, Table, useRows } from "../../components/table.js";
import { LatestProfilesDocument } from "../../generated/operations.js";
import { useAddress } from "../../state/address.js";
import * as format from "../../text/format.js";
import { ColumnProfiles } from "./column-profiles.js";

export function Profiles({ id }: { id: string }): ReactNode {
  const read = useRead(LatestProfilesDocument, { id, first: useRows(50) });
  const chosen = useAddress().get("column");
  const { nodes = [], totalCount = 0 } = read.data?.asset?.attributes ?? {};
  const profiled = nodes.flatMap(({ profiles, ...column }) =>
    profiles.nodes.slice(0, 1).map((profile) => ({ ...profile, column })),
  );
  const shown = chosen ?? profiled[0]?.column.id;
  return (
    <>
      <Card title="Latest profiles">
        <Loaded read={read}>
          {() => (
            <>
              <Table
                label="Latest profiles"
                rows={profiled}
                empty={
                  <>
                    No column has a profile. <code>assay scan</code> records them, and so do OpenLineage's
                    data quality metrics.
                  </>
                }
                columns={[
                  {
                    title: "Column",
                    style: "wide",
                    cell: ({ column }) => (
                      <Link
                        samePage
                        to={{ column: column.id }}
                        aria-current={column.id === shown ? "true" : undefined}
                      >
                        <bdi>{column.name}</bdi>
                      </Link>
                    ),
                  },
                  { title: "Rows", style: "figure", cell: ({ rows }) => format.number(rows) },
                  { title: "Nulls", style: "figure", cell: ({ nulls }) => format.number(nulls) },
                  {
                    title: "Distinct",
                    style: "figure optional",
                    cell: ({ distinct }) => format.number(distinct),
                  },
                  { title: "Min", style: "figure optional", cell: ({ min }) => format.statistic(min) },
                  {
                    title: "Median",
                    style: "figure optional",
                    cell: ({ median }) => format.statistic(median),
                  },
                  { title: "Max", style: "figure optional", cell: ({ max }) => format.statistic(max) },
                  { title: "Profiled", style: "figure optional", cell: ({ at }) => <Time at={at} /> },
                ]}
              />
              <More shown={nodes.length} total={totalCount} />
            </>
          )}
        </Loaded>
      </Card>
      {shown && <ColumnProfiles id={shown} />}
    </>
  );
}
