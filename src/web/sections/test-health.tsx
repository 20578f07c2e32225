import type { ReactNode } from "react";
import { useRead } from "../api/use-read.js";
import { Card } from "../components/card.js";
import { Loaded } from "../components/loaded.js";
import { Table } from "../components/table.js";
import { type QualityDimension, TestHealthDocument, type TestHealthQuery } from "../generated/operations.js";
import { useControls } from "../state/controls.js";
import * as format from "../text/format.js";
import { inWords } from "../text/names.js";

type Week = NonNullable<TestHealthQuery["dataProduct"]>["testHealth"]["weeks"][number];

/** For a data product: the share of its tests that had no issue, in each week and dimension. */
export function TestHealth({ id }: { id: string }): ReactNode {
  const read = useRead(TestHealthDocument, { id, asOf: useControls().asOf });
  return (
    <Card
      title="Test health by week"
      span={2}
      aside={<span className="quiet">The share of tests with no issue</span>}
    >
      <Loaded read={read}>
        {({ dataProduct }) => {
          const weeks = dataProduct?.testHealth.weeks ?? [];
          const tested = new Set(
            weeks.flatMap(({ dimensions }) =>
              dimensions.filter(({ tests }) => tests > 0).map(({ dimension }) => dimension),
            ),
          );
          return (
            <Table
              label="Test health by week"
              rows={tested.size > 0 ? [null, ...tested] : []}
              empty="No test ran in these weeks."
              columns={[
                {
                  title: "Dimension",
                  style: "wide",
                  cell: (dimension) => (dimension ? inWords(dimension) : <strong>All tests</strong>),
                },
                ...weeks.map((week) => ({
                  title: `Week of ${format.day(week.start)}`,
                  style: "figure" as const,
                  cell: (dimension: QualityDimension | null) => healthIn(week, dimension),
                })),
              ]}
            />
          );
        }}
      </Loaded>
    </Card>
  );
}

function healthIn({ total, dimensions }: Week, dimension: QualityDimension | null): ReactNode {
  const counts = dimension ? dimensions.find((one) => one.dimension === dimension) : total;
  if (counts?.health == null) return <span className="quiet">–</span>;
  const { tests, testsWithIssues, health } = counts;
  return (
    <>
      <span className="quiet">
        {tests - testsWithIssues} of {tests}
      </span>{" "}
      <span className={`badge ${testsWithIssues > 0 ? "poor" : "none"}`}>{format.percent(health)}</span>
    </>
  );
}
