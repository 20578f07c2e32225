import type { ReactNode } from "react";
import { useRead } from "../../api/use-read.js";
import { Card } from "../../components/card.js";
import { Choice } from "../../components/fields.js";
import { Link, SubjectLink } from "../../components/link.js";
import { Loaded } from "../../components/loaded.js";
import { CONFIDENCE_COLUMN, SCORE_COLUMN } from "../../components/score-columns.js";
import { Outcome, RecentOutcomes } from "../../components/status.js";
import { More, Table, useRows } from "../../components/table.js";
import {
  AssetChecksDocument,
  type CheckOutcome,
  type CheckRowFragment,
  ColumnChecksDocument,
  ColumnsDocument,
} from "../../generated/operations.js";
import { useAddress } from "../../state/address.js";
import { useControls } from "../../state/controls.js";
import * as format from "../../text/format.js";
import { inWords } from "../../text/names.js";

const FAILING: CheckOutcome[] = ["FAIL", "WARN", "ERROR"];

export function Columns({ id }: { id: string }): ReactNode {
  const column = useAddress().get("column");
  const read = useRead(ColumnsDocument, { ...useControls(), id, first: useRows(30, "columns") });
  return (
    <>
      <Card title="Columns, worst first" span={1}>
        <Loaded read={read}>
          {({ asset }) => {
            const { nodes, totalCount } = asset?.attributes ?? { nodes: [], totalCount: 0 };
            return (
              <>
                <Table
                  label="Columns"
                  rows={nodes}
                  keyOf={({ assayNodeId }) => assayNodeId}
                  empty="No column is known."
                  columns={[
                    {
                      title: "Column",
                      style: "wide",
                      cell: ({ id, name, dataType, critical }) => (
                        <>
                          <Link
                            samePage
                            to={{ column: id }}
                            aria-current={id === column ? "true" : undefined}
                          >
                            <bdi>{name}</bdi>
                          </Link>
                          <bdi className="sub">
                            {[dataType, critical && "critical"].filter(Boolean).join(" · ")}
                          </bdi>
                        </>
                      ),
                    },
                    SCORE_COLUMN,
                    {
                      ...CONFIDENCE_COLUMN,
                      cell: (row) => row.score?.value != null && CONFIDENCE_COLUMN.cell(row),
                    },
                  ]}
                />
                <More shown={nodes.length} total={totalCount} param="columns" />
              </>
            );
          }}
        </Loaded>
      </Card>
      {column ? <ColumnChecks id={column} /> : <AssetChecks id={id} />}
    </>
  );
}

function AssetChecks({ id }: { id: string }): ReactNode {
  const show = useAddress().get("show") ?? "";
  const { asOf } = useControls();
  const filter = {
    asOf,
    states: [show === "retired" ? "RETIRED" : "ACTIVE"] as const,
    outcomes: show === "failing" ? FAILING : null,
  };
  const read = useRead(AssetChecksDocument, {
    id,
    filter: { ...filter, states: [...filter.states] },
    first: useRows(50),
  });
  return (
    <Card
      title="Checks"
      span={2}
      aside={
        <Choice
          label="Show"
          param="show"
          value={show}
          options={{ "": "Active", failing: "Failing", retired: "Retired" }}
        />
      }
    >
      <Loaded read={read}>{({ asset }) => asset && <CheckTable {...asset.checks} />}</Loaded>
    </Card>
  );
}

function ColumnChecks({ id }: { id: string }): ReactNode {
  const read = useRead(ColumnChecksDocument, {
    id,
    filter: { asOf: useControls().asOf, states: ["ACTIVE"] },
    first: useRows(50),
  });
  const all = (
    <Link samePage to={{ column: null }}>
      All checks
    </Link>
  );
  return (
    <Card title={`Checks on ${read.data?.attribute?.name ?? "the column"}`} span={2} aside={all}>
      <Loaded read={read}>
        {({ attribute }) => <CheckTable nodes={[]} totalCount={0} {...attribute?.checks} />}
      </Loaded>
    </Card>
  );
}

function CheckTable({ nodes, totalCount }: { nodes: CheckRowFragment[]; totalCount: number }): ReactNode {
  const isSound = ({ recentOutcomes }: CheckRowFragment): number =>
    Number(!FAILING.some((outcome) => outcome === recentOutcomes.at(-1)));
  return (
    <>
      <Table
        label="Checks"
        rows={nodes.toSorted((a, b) => isSound(a) - isSound(b))}
        keyOf={({ assayNodeId }) => assayNodeId}
        empty="There is no such check. Write one in your tool, and import its next run."
        columns={[
          {
            title: "Check",
            style: "wide",
            cell: (check) => (
              <>
                <SubjectLink
                  subject={check}
                  label={check.attribute ? `${check.key} on ${check.attribute.name}` : check.key}
                />{" "}
                {check.mute && <span className="tag">Muted</span>}
                <span className="sub">
                  {inWords(check.dimension)}
                  {check.role !== "SCORED" && ` · ${check.role.toLowerCase()}`}
                </span>
              </>
            ),
          },
          {
            title: "Latest",
            cell: ({ recentOutcomes }) =>
              recentOutcomes.length > 0 ? (
                <Outcome outcome={recentOutcomes.at(-1)} />
              ) : (
                <span className="quiet">Never ran</span>
              ),
          },
          {
            title: "Recent results",
            style: "optional",
            cell: ({ recentOutcomes }) => <RecentOutcomes outcomes={recentOutcomes} />,
          },
          {
            title: "Bad rows",
            style: "figure optional",
            cell: ({ latestResult }) => format.number(latestResult?.invalidRecords),
          },
        ]}
      />
      <More shown={nodes.length} total={totalCount} />
    </>
  );
}
