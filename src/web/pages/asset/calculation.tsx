import type { ReactNode } from "react";
import { useRead } from "../../api/use-read.js";
import { Card, Empty } from "../../components/card.js";
import { SubjectLink } from "../../components/link.js";
import { Loaded } from "../../components/loaded.js";
import { More, useRows } from "../../components/table.js";
import { CalculationDocument, type CalculationPartFragment } from "../../generated/operations.js";
import { useControls } from "../../state/controls.js";
import * as format from "../../text/format.js";

interface Parts {
  nodes: (CalculationPartFragment & { parts?: Parts })[];
  totalCount: number;
}

export function Calculation({ id }: { id: string }): ReactNode {
  const read = useRead(CalculationDocument, { ...useControls(), id, first: useRows(20) });
  return (
    <Card title="How it adds up" span={2}>
      <Loaded read={read}>
        {({ asset }) => {
          const parts = asset?.score?.parts;
          if (!parts?.nodes.length || asset?.score?.value === null)
            return <Empty>It has no score, so there is nothing to add up.</Empty>;
          return (
            <div className="tree">
              <p className="part quiet" aria-hidden>
                <span>Each part costs the part that holds it</span> <span>Weight</span> <span>Score</span>{" "}
                <span>Lost</span>
              </p>
              <PartList parts={parts} />
              <More shown={parts.nodes.length} total={parts.totalCount} />
            </div>
          );
        }}
      </Loaded>
    </Card>
  );
}

/** What costs points starts open. */
function PartList({ parts }: { parts: Parts }): ReactNode {
  return (
    <ul>
      {parts.nodes.map((part, index) => (
        <li key={index}>
          {part.parts?.nodes.length ? (
            <details open={part.pointsLost > 0}>
              <summary className="part">
                <PartLine part={part} name={<bdi>{part.label}</bdi>} />
              </summary>
              <PartList parts={part.parts} />
              {part.parts.totalCount > part.parts.nodes.length && (
                <p className="sub">
                  and {part.parts.totalCount - part.parts.nodes.length} more, which cost less
                </p>
              )}
            </details>
          ) : (
            <p className="part">
              <PartLine
                part={part}
                name={
                  part.subject ? (
                    <SubjectLink subject={part.subject} label={part.label} />
                  ) : (
                    <bdi>{part.label}</bdi>
                  )
                }
              />
            </p>
          )}
        </li>
      ))}
    </ul>
  );
}

function PartLine({
  part: { weight, value, pointsLost },
  name,
}: {
  part: CalculationPartFragment;
  name: ReactNode;
}): ReactNode {
  return (
    <>
      <span>{name}</span>
      <span className="quiet">
        <span className="unseen">weight </span>
        {format.number(weight)}
      </span>
      <span>
        <span className="unseen">score </span>
        {format.score(value)}
      </span>
      <span className={pointsLost > 0 ? "poor-text" : "quiet"}>
        <span className="unseen">points lost </span>
        {pointsLost > 0 ? format.points(pointsLost) : "0"}
      </span>
    </>
  );
}
