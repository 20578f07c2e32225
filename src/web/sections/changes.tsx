import type { ReactNode } from "react";
import { selected, selecting, type SubjectRef } from "../api/subject.js";
import { useRead } from "../api/use-read.js";
import { Card, Empty } from "../components/card.js";
import { SubjectLink } from "../components/link.js";
import { Loaded } from "../components/loaded.js";
import { More, Table, useRows } from "../components/table.js";
import { ChangesDocument } from "../generated/operations.js";
import { useControls, usePeriod } from "../state/controls.js";
import * as format from "../text/format.js";

const HOW = { ADDED: "Now counts", REMOVED: "No longer counts", REWEIGHTED: "Its share changed" };

export function Changes({ subject, span = 1 }: { subject: SubjectRef; span?: 1 | 2 | 3 }): ReactNode {
  const { from } = usePeriod();
  const read = useRead(ChangesDocument, {
    ...selecting(subject),
    ...useControls(),
    from,
    first: useRows(6, "causes"),
  });
  const delta = read.data && selected(read.data)?.scoreChange?.delta;
  return (
    <Card
      title="What changed"
      span={span}
      aside={
        delta != null && (
          <span className="quiet">
            <Delta points={delta} /> since {format.day(from)}
          </span>
        )
      }
    >
      <Loaded read={read}>
        {(data) => {
          const change = selected(data)?.scoreChange;
          if (change?.delta == null)
            return (
              <Empty>
                There is no score on {format.day(from)} to compare with. A shorter period may have one.
              </Empty>
            );
          return (
            <>
              <Table
                label="Causes of the change"
                rows={change.causes.nodes}
                empty="Nothing moved the score in this period."
                columns={[
                  {
                    title: "Cause",
                    style: "wide",
                    cell: ({ subject, label, kind, before, after }) => (
                      <>
                        <SubjectLink subject={subject} label={label} />
                        <span className="sub">
                          {kind === "RESULT" ? `${format.score(before)} → ${format.score(after)}` : HOW[kind]}
                        </span>
                      </>
                    ),
                  },
                  { title: "Points", style: "figure", cell: ({ points }) => <Delta points={points} /> },
                ]}
              />
              <More shown={change.causes.nodes.length} total={change.causes.totalCount} param="causes" />
            </>
          );
        }}
      </Loaded>
    </Card>
  );
}

export function Delta({ points }: { points: number }): ReactNode {
  return (
    <strong className={points < 0 ? "poor-text" : points > 0 ? "good-text" : undefined}>
      {format.signed(points)}
    </strong>
  );
}
