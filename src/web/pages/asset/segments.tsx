import type { ReactNode } from "react";
import { useRead } from "../../api/use-read.js";
import { Card, Empty } from "../../components/card.js";
import { Loaded } from "../../components/loaded.js";
import { Bar } from "../../components/score.js";
import { More, Table, useRows } from "../../components/table.js";
import { GroupingsDocument, SegmentsDocument } from "../../generated/operations.js";
import { useControls } from "../../state/controls.js";
import * as format from "../../text/format.js";

export function Segments({ id }: { id: string }): ReactNode {
  const read = useRead(GroupingsDocument, { id, asOf: useControls().asOf });
  const groupings = new Set(
    read.data?.asset?.checks.nodes.flatMap(({ groupBy }) => groupBy?.toLowerCase() ?? []),
  );
  if (groupings.size > 0)
    return [...groupings].map((groupBy) => <Grouping key={groupBy} id={id} groupBy={groupBy} />);
  return (
    <Card title="Segments">
      <Loaded read={read}>
        {() => (
          <Empty>
            No check of this asset is split into segments. Give one a <code>groupBy</code> column, such as a
            country, to see a score for each of its values.
          </Empty>
        )}
      </Loaded>
    </Card>
  );
}

function Grouping({ id, groupBy }: { id: string; groupBy: string }): ReactNode {
  const read = useRead(SegmentsDocument, { id, groupBy, asOf: useControls().asOf, first: useRows(30) });
  return (
    <Card title={`Weighted score by ${groupBy}`}>
      <Loaded read={read}>
        {({ asset }) => {
          const { nodes, totalCount } = asset?.segments ?? { nodes: [], totalCount: 0 };
          return (
            <>
              <Table
                label={`Segments by ${groupBy}`}
                rows={nodes}
                empty="Its checks have no results yet."
                columns={[
                  { title: "Segment", cell: ({ key }) => <bdi>{key || "(empty)"}</bdi> },
                  {
                    title: "Columns below 100",
                    style: "wide",
                    cell: ({ attributes }) => (
                      <bdi className="quiet">
                        {attributes
                          .filter(({ value }) => value !== null && value < 100)
                          .map(
                            ({ attribute, value }) =>
                              `${attribute?.name ?? "whole table"} ${format.score(value)}`,
                          )
                          .join(", ")}
                      </bdi>
                    ),
                  },
                  {
                    title: "Score",
                    style: "figure",
                    cell: ({ value }) => (
                      <span className="with-bar">
                        <Bar value={value ?? 0} />
                        {format.score(value)}
                      </span>
                    ),
                  },
                ]}
              />
              <More shown={nodes.length} total={totalCount} />
            </>
          );
        }}
      </Loaded>
    </Card>
  );
}
