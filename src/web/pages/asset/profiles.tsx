import type { ReactNode } from "react";
import { useRead } from "../../api/use-read.js";
import { Card, Empty } from "../../components/card.js";
import { Chart } from "../../components/chart.js";
import { Link } from "../../components/link.js";
import { Loaded } from "../../components/loaded.js";
import { Time } from "../../components/status.js";
import { More, Table, useRows } from "../../components/table.js";
import {
  LatestProfilesDocument,
  type ProfileFragment,
  ProfilesDocument,
} from "../../generated/operations.js";
import { useAddress } from "../../state/address.js";
import * as format from "../../text/format.js";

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
                  { title: "Median", style: "figure optional", cell: ({ median }) => format.number(median) },
                  { title: "Profiled", style: "figure optional", cell: ({ at }) => <Time at={at} /> },
                ]}
              />
              <More shown={nodes.length} total={totalCount} />
            </>
          )}
        </Loaded>
      </Card>
      {shown && <History id={shown} />}
    </>
  );
}

const FIGURES: Record<string, (profile: ProfileFragment) => number | null> = {
  Rows: ({ rows }) => rows,
  "Nulls, in percent": ({ rows, nulls }) => (nulls === null || rows === 0 ? null : (100 * nulls) / rows),
  "Distinct values": ({ distinct }) => distinct,
};

function History({ id }: { id: string }): ReactNode {
  const read = useRead(ProfilesDocument, { id });
  const column = read.data?.attribute;
  const profiles = column?.profiles.nodes.toReversed() ?? [];
  return Object.entries(FIGURES).map(([name, figureOf]) => {
    const values = profiles.map(figureOf);
    return (
      <Card key={name} title={`${column?.name ?? "Column"}: ${name.toLowerCase()}`} span={1}>
        <Loaded read={read}>
          {() =>
            values.every((value) => value === null) ? (
              <Empty>Its profiles do not have this figure.</Empty>
            ) : (
              <Chart
                label={`${name} over time`}
                times={profiles.map(({ at }) => at)}
                series={[{ name, values, tone: "accent", shape: "line" }]}
                format={format.number}
              />
            )
          }
        </Loaded>
      </Card>
    );
  });
}
