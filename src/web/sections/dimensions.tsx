import type { ReactNode } from "react";
import { selected, selecting, type SubjectRef } from "../api/subject.js";
import { useRead } from "../api/use-read.js";
import { Card } from "../components/card.js";
import { Loaded } from "../components/loaded.js";
import { ScoreBadge } from "../components/score.js";
import { Table } from "../components/table.js";
import { DimensionsDocument } from "../generated/operations.js";
import { useControls } from "../state/controls.js";
import { percent } from "../text/format.js";
import { inWords } from "../text/names.js";

/** It asks for each dimension's own score, since `dimensions` does not say how much of one is verified. */
export function Dimensions({ subject }: { subject: SubjectRef }): ReactNode {
  const read = useRead(DimensionsDocument, { ...selecting(subject), ...useControls() });
  return (
    <Card title="Dimensions" span={1}>
      <Loaded read={read}>
        {(data) => {
          const scores = Object.values(selected(data) ?? {}).flatMap((score) =>
            typeof score === "object" && score?.dimension && score.value !== null
              ? [{ ...score, dimension: score.dimension, value: score.value }]
              : [],
          );
          return (
            <Table
              label="Dimensions, worst first"
              rows={scores.sort((a, b) => a.value - b.value)}
              empty="No dimension has a score yet."
              columns={[
                { title: "Dimension", style: "wide", cell: ({ dimension }) => inWords(dimension) },
                { title: "Score", cell: (score) => <ScoreBadge score={score} /> },
                {
                  title: "Confidence",
                  style: "figure",
                  cell: ({ confidence }) => (
                    <span className="quiet">{confidence && percent(confidence.value)}</span>
                  ),
                },
              ]}
            />
          );
        }}
      </Loaded>
    </Card>
  );
}
