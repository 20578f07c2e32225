import type { ReactNode } from "react";
import { selected, selecting, type SubjectRef } from "../api/subject.js";
import { useRead } from "../api/use-read.js";
import { Card, Empty } from "../components/card.js";
import { Chart } from "../components/chart.js";
import { Choice } from "../components/fields.js";
import { Loaded } from "../components/loaded.js";
import { TrendDocument } from "../generated/operations.js";
import { PERIODS, useControls, usePeriod } from "../state/controls.js";
import * as format from "../text/format.js";

export function Trend({ subject, target }: { subject: SubjectRef; target?: number | undefined }): ReactNode {
  const { days } = usePeriod();
  const read = useRead(TrendDocument, { ...selecting(subject), ...useControls(), points: days + 1 });
  const periods = Object.fromEntries(PERIODS.map((period) => [period, `${period} days`]));
  return (
    <Card
      title="Trend"
      span={2}
      aside={<Choice label="Period" param="days" value={String(days)} options={periods} />}
    >
      <Loaded read={read}>
        {(data) => {
          const history = selected(data)?.scoreHistory ?? [];
          const values = history.map(({ value }) => value);
          if (values.every((value) => value === null))
            return <Empty>There was no score in this period.</Empty>;
          const confidences = history.map(({ value, confidence }) =>
            value === null ? null : (confidence?.value ?? null),
          );
          return (
            <Chart
              label={`The score by day: ${values.map(format.score).join(", ")}`}
              times={history.map(({ asOf }) => asOf)}
              series={[
                { name: "Score", values, tone: "accent", shape: "line" },
                ...(subject.kind === "PIPELINE"
                  ? []
                  : [{ name: "Confidence", values: confidences, tone: "quiet", shape: "dashed" } as const]),
              ]}
              format={format.score}
              reference={target === undefined ? undefined : { name: "Target", value: target }}
              isPercentage
            />
          );
        }}
      </Loaded>
    </Card>
  );
}
