import type { ReactNode } from "react";
import { useRead } from "../../api/use-read.js";
import { Card } from "../../components/card.js";
import { Loaded } from "../../components/loaded.js";
import { More, Table, useRows } from "../../components/table.js";
import { FailingRowsDocument } from "../../generated/operations.js";
import * as format from "../../text/format.js";

const MAX_COLUMNS = 20;

/** Real rows of the checked data, which only the write role may see. */
export function FailingRows({ id }: { id: string }): ReactNode {
  const read = useRead(FailingRowsDocument, { id, first: useRows(20, "failing") });
  return (
    <Card title="Failing rows">
      <Loaded read={read}>
        {({ check }) => {
          const { nodes, totalCount } = check?.openIssue?.failingRows ?? { nodes: [], totalCount: 0 };
          const rows = nodes.map(({ key, record }) => ({
            key,
            cells: new Map(typeof record === "object" ? Object.entries(record ?? {}) : [["value", record]]),
          }));
          const names = [...new Set(rows.flatMap(({ cells }) => [...cells.keys()]))].slice(0, MAX_COLUMNS);
          return (
            <>
              <Table
                label="Failing rows of the open issue"
                rows={rows}
                empty={
                  check?.openIssue ? (
                    <>
                      None is stored. Import or scan with <code>--exceptions</code> to keep them.
                    </>
                  ) : (
                    "It has no open issue."
                  )
                }
                columns={[
                  rows.some(({ key }) => key) && { title: "Row key", cell: ({ key }) => <bdi>{key}</bdi> },
                  ...names.map((name) => ({
                    title: name,
                    cell: ({ cells }: (typeof rows)[number]) => <code>{format.value(cells.get(name))}</code>,
                  })),
                ]}
              />
              <More shown={nodes.length} total={totalCount} param="failing" />
              {check?.failingRowsQuery && (
                <div className="form">
                  <p className="quiet">To find them in your warehouse:</p>
                  <pre>{check.failingRowsQuery}</pre>
                </div>
              )}
            </>
          );
        }}
      </Loaded>
    </Card>
  );
}
