import type { ReactNode } from "react";
import { selected, selecting, type SubjectRef } from "../api/subject.js";
import { useRead } from "../api/use-read.js";
import { Card } from "../components/card.js";
import { Pick } from "../components/fields.js";
import { SubjectLink } from "../components/link.js";
import { Loaded } from "../components/loaded.js";
import { Bar, ScoreBadge } from "../components/score.js";
import { More, Table, useRows } from "../components/table.js";
import { LossesDocument, WhatIfDocument } from "../generated/operations.js";
import { setParams, useAddress } from "../state/address.js";
import { useControls } from "../state/controls.js";
import * as format from "../text/format.js";
import { Delta } from "./changes.js";

/** What costs most, who owns it, and what fixing some of it would do. */
export function FixFirst({ subject }: { subject: SubjectRef }): ReactNode {
  const controls = useControls();
  const read = useRead(LossesDocument, { ...selecting(subject), ...controls, first: useRows(6, "losses") });
  const fixes = useAddress().getAll("fix");
  // The API supposes fixes only for the present.
  const canSuppose = controls.asOf === null;
  return (
    <Card title="What to fix first" span={2}>
      <Loaded read={read}>
        {(data) => {
          const { nodes, totalCount } = selected(data)?.score?.losses ?? { nodes: [], totalCount: 0 };
          const largest = nodes[0]?.points ?? 1;
          return (
            <>
              <Table
                label="Losses, largest first"
                rows={nodes}
                keyOf={({ subject, label }) => `${subject.assayNodeId} ${label}`}
                empty="Nothing costs this score any points."
                columns={[
                  canSuppose && {
                    title: "Fix",
                    style: "narrow",
                    cell: ({ subject, label }) =>
                      subject.subjectKind === "CHECK" && (
                        <Pick
                          label={`What if I fix ${label}`}
                          param="fix"
                          value={subject.id}
                          picked={fixes}
                        />
                      ),
                  },
                  {
                    title: "Check",
                    style: "wide",
                    cell: ({ subject, label }) => <SubjectLink subject={subject} label={label} />,
                  },
                  {
                    title: "Owner",
                    style: "optional",
                    cell: ({ asset }) => <bdi className="quiet">{asset?.effectiveOwner ?? "No owner"}</bdi>,
                  },
                  {
                    title: "Points lost",
                    style: "figure",
                    cell: ({ points }) => (
                      <span className="with-bar">
                        <Bar value={(100 * points) / largest} tone="poor" />
                        {format.points(points)}
                      </span>
                    ),
                  },
                ]}
              />
              <More shown={nodes.length} total={totalCount} param="losses" />
              {canSuppose && (nodes.length > 0 || fixes.length > 0) && (
                <div className="what-if" aria-live="polite">
                  {fixes.length > 0 ? (
                    <WhatIf subject={subject} fixes={fixes} />
                  ) : (
                    <span className="quiet">
                      What if I fix these? Tick some checks to see the score they would give.
                    </span>
                  )}
                </div>
              )}
            </>
          );
        }}
      </Loaded>
    </Card>
  );
}

function WhatIf({ subject, fixes }: { subject: SubjectRef; fixes: string[] }): ReactNode {
  const read = useRead(WhatIfDocument, { subject, model: useControls().model, fixes });
  return (
    <>
      <Loaded read={read}>
        {({ whatIf }) =>
          whatIf && (
            <span>
              Fixing {format.count(fixes.length, "check")} takes the score from{" "}
              <ScoreBadge score={whatIf.from} /> to <ScoreBadge score={whatIf.to} />{" "}
              {whatIf.delta !== null && <Delta points={whatIf.delta} />}
            </span>
          )
        }
      </Loaded>
      <button onClick={() => setParams({ fix: null })}>Clear</button>
    </>
  );
}
