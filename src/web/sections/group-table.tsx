import type { ReactNode } from "react";
import { SubjectLink } from "../components/link.js";
import { CONFIDENCE_COLUMN, SCORE_COLUMN } from "../components/score-columns.js";
import { Table } from "../components/table.js";
import type { GroupRowFragment } from "../generated/operations.js";
import { number } from "../text/format.js";

export function GroupTable({ groups, empty }: { groups: GroupRowFragment[]; empty?: ReactNode }): ReactNode {
  return (
    <Table
      label="Groups"
      rows={groups}
      keyOf={({ assayNodeId }) => assayNodeId}
      empty={empty}
      columns={[
        { title: "Name", style: "wide", cell: (group) => <SubjectLink subject={group} /> },
        SCORE_COLUMN,
        CONFIDENCE_COLUMN,
        {
          title: "Target",
          style: "optional",
          cell: ({ score }) =>
            score?.target && (
              <span
                className={score.target.met ? "good-text" : "poor-text"}
              >{`${score.target.met ? "✓ Met" : "✕ Missed"} ${number(score.target.value)}`}</span>
            ),
        },
        { title: "Owner", style: "optional", cell: ({ owner }) => <bdi className="quiet">{owner}</bdi> },
        { title: "Assets", style: "figure optional", cell: ({ members }) => number(members.totalCount) },
      ]}
    />
  );
}

export function NoGroups(): ReactNode {
  return (
    <>
      There are none yet. Declare groups in a YAML file, such as{" "}
      <code>{"groups: [{ kind: DOMAIN, id: finance, select: [dw.finance.*] }]"}</code>, and load it with{" "}
      <code>assay apply</code>.
    </>
  );
}
