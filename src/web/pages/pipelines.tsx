import type { ReactNode } from "react";
import { useRead } from "../api/use-read.js";
import { Card } from "../components/card.js";
import { SubjectCell } from "../components/link.js";
import { Loaded } from "../components/loaded.js";
import { Page } from "../components/page.js";
import { SCORE_COLUMN } from "../components/score-columns.js";
import { Outcome, Time } from "../components/status.js";
import { More, Table, useRows } from "../components/table.js";
import { PipelinesDocument } from "../generated/operations.js";
import { useControls } from "../state/controls.js";

export function PipelinesPage(): ReactNode {
  const read = useRead(PipelinesDocument, { ...useControls(), first: useRows(50) });
  return (
    <Page
      title="Pipelines"
      about="A pipeline is scored by its runs: whether they succeed, on time, with the usual volume."
      read={read}
    >
      <Card title="All pipelines">
        <Loaded read={read}>
          {({ pipelines }) => (
            <>
              <Table
                label="Pipelines"
                rows={pipelines.nodes}
                keyOf={({ assayNodeId }) => assayNodeId}
                empty="There are none yet. Importing a dbt build or OpenLineage events records their runs."
                columns={[
                  {
                    title: "Pipeline",
                    style: "wide",
                    cell: (pipeline) => <SubjectCell subject={pipeline} />,
                  },
                  SCORE_COLUMN,
                  {
                    title: "Last run",
                    cell: ({ runs }) => runs.nodes[0] && <Outcome outcome={runs.nodes[0].status} />,
                  },
                  {
                    title: "Finished",
                    style: "figure optional",
                    cell: ({ runs }) => <Time at={runs.nodes[0]?.finishedAt} />,
                  },
                ]}
              />
              <More shown={pipelines.nodes.length} total={pipelines.totalCount} />
            </>
          )}
        </Loaded>
      </Card>
    </Page>
  );
}
