import type { ReactNode } from "react";
import { Card } from "../../components/card.js";
import { Chart, type Series } from "../../components/chart.js";
import { Outcome } from "../../components/status.js";
import { More, Table } from "../../components/table.js";
import type { ResultFragment } from "../../generated/operations.js";
import * as format from "../../text/format.js";

export function Results({
  results: { nodes, totalCount },
}: {
  results: { nodes: ResultFragment[]; totalCount: number };
}): ReactNode {
  const times = [...new Set(nodes.map(({ at }) => at))].reverse();
  /** The segments of one time are added up. */
  const totals = (figureOf: (result: ResultFragment) => number | null): (number | null)[] =>
    times.map((time) => {
      const figures = nodes.flatMap((result) => (result.at === time ? (figureOf(result) ?? []) : []));
      return figures.length > 0 ? figures.reduce((a, b) => a + b) : null;
    });
  const isSegmented = nodes.some(({ segment }) => segment !== null);
  const charts: Series[] = [
    { name: "Bad rows", values: totals(({ invalidRecords }) => invalidRecords), tone: "poor", shape: "bar" },
    {
      name: "Rows checked",
      values: totals(({ totalRecords }) => totalRecords),
      tone: "accent",
      shape: "line",
    },
    {
      name: "Measured value",
      values: isSegmented ? [] : totals(({ value }) => value),
      tone: "accent",
      shape: "line",
    },
  ];
  return (
    <Card title="Results over time">
      <div className="charts">
        {charts
          .filter(({ values }) => values.filter((value) => value !== null).length > 1)
          .map((series) => (
            <Chart
              key={series.name}
              label={`${series.name} over time`}
              times={times}
              series={[series]}
              format={format.number}
            />
          ))}
      </div>
      <Table
        label="Results, newest first"
        rows={nodes}
        empty="It has no result yet. Run it, and import what its tool writes."
        columns={[
          { title: "Outcome", cell: ({ outcome }) => <Outcome outcome={outcome} /> },
          { title: "Time", cell: ({ at }) => format.moment(at) },
          isSegmented && { title: "Segment", cell: ({ segment }) => <bdi>{segment}</bdi> },
          {
            title: "Message",
            style: "wide",
            cell: ({ message }) => <bdi className="message clamped quiet">{message}</bdi>,
          },
          { title: "Bad rows", style: "figure", cell: ({ invalidRecords }) => format.number(invalidRecords) },
          {
            title: "Rows",
            style: "figure optional",
            cell: ({ totalRecords }) => format.number(totalRecords),
          },
          { title: "Score", style: "figure optional", cell: ({ score }) => format.score(score) },
        ]}
      />
      <More shown={nodes.length} total={totalCount} />
    </Card>
  );
}
