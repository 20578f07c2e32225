import type { ReactNode } from "react";
import { useRead } from "../../api/use-read.js";
import { Card, Empty } from "../../components/card.js";
import { Chart, type Series } from "../../components/chart.js";
import { Loaded } from "../../components/loaded.js";
import { Bar } from "../../components/score.js";
import { Table } from "../../components/table.js";
import { ProfilesDocument, type ProfilesQuery } from "../../generated/operations.js";
import { useSession } from "../../shell/session.js";
import * as format from "../../text/format.js";

type Profile = NonNullable<ProfilesQuery["attribute"]>["profiles"]["nodes"][number];

const FIGURES: Record<string, (profile: Profile) => number | null> = {
  Rows: ({ rows }) => rows,
  "Nulls, in percent": ({ rows, nulls }) => (nulls === null || rows === 0 ? null : (100 * nulls) / rows),
  "Distinct values": ({ distinct }) => distinct,
};

const RANGE = [
  { field: "max", name: "Max", tone: "quiet", shape: "dashed" },
  { field: "mean", name: "Mean", tone: "accent", shape: "line" },
  { field: "min", name: "Min", tone: "quiet", shape: "line" },
] as const;

const hasValues = ({ values }: Series): boolean => values.some((value) => value !== null);

/** One column's profiles over time, and the spread of its values in the latest. */
export function ColumnProfiles({ id }: { id: string }): ReactNode {
  const { may } = useSession();
  const read = useRead(ProfilesDocument, { id });
  const column = read.data?.attribute;
  const profiles = column?.profiles.nodes.toReversed() ?? [];
  const latest = profiles.at(-1);

  const card = (name: string, content: ReactNode): ReactNode => (
    <Card key={name} title={`${column?.name ?? "Column"}: ${name.toLowerCase()}`} span={1}>
      <Loaded read={read}>{() => content}</Loaded>
    </Card>
  );
  const overTime = (name: string, series: Series[]): ReactNode =>
    card(
      name,
      series.some(hasValues) ? (
        <Chart
          label={`${name} over time`}
          times={profiles.map(({ at }) => at)}
          series={series.filter(hasValues)}
          format={format.statistic}
        />
      ) : (
        <Empty>Its profiles do not have this figure.</Empty>
      ),
    );
  const range = RANGE.map(({ field, ...line }) => ({ ...line, values: profiles.map((one) => one[field]) }));
  return (
    <>
      {Object.entries(FIGURES).map(([name, figureOf]) =>
        overTime(name, [{ name, values: profiles.map(figureOf), tone: "accent", shape: "line" }]),
      )}
      {range.some(hasValues) && overTime("Range and mean", range)}
      {latest?.histogram && card("Histogram", <Histogram {...latest} />)}
      {latest && may("WRITE") && card("Frequent values", <FrequentValues {...latest} />)}
    </>
  );
}

function Histogram({ histogram, min, max, mean, stddev }: Profile): ReactNode {
  if (!histogram || min === null || max === null) return null;
  const tallest = Math.max(1, ...histogram);
  // Not min + width × step, since the width of a range of huge numbers can overflow.
  const edge = (step: number): string =>
    format.statistic(min * (1 - step / histogram.length) + max * (step / histogram.length));
  return (
    <figure className="histogram">
      <ol aria-label="Rows in each step">
        {histogram.map((count, step) => {
          const label = `${edge(step)} to ${edge(step + 1)}: ${format.count(count, "row")}`;
          return (
            <li key={step} title={label} aria-label={label}>
              {count > 0 && <span style={{ height: `${(100 * count) / tallest}%` }} />}
            </li>
          );
        })}
      </ol>
      <figcaption>
        <span>{format.statistic(min)}</span>
        <span>
          Mean {format.statistic(mean)}, standard deviation {format.statistic(stddev)}
        </span>
        <span>{format.statistic(max)}</span>
      </figcaption>
    </figure>
  );
}

function FrequentValues({ frequentValues, rows }: Profile): ReactNode {
  return (
    <Table
      label="Frequent values"
      rows={frequentValues ?? []}
      empty={
        frequentValues ? (
          "No value repeats."
        ) : (
          <>
            None is stored. An advanced profile keeps them with <code>--exceptions</code>.
          </>
        )
      }
      columns={[
        {
          title: "Value",
          style: "wide",
          cell: ({ value }) => (value.trim() ? <bdi>{value}</bdi> : <span className="quiet">(blank)</span>),
        },
        {
          title: "Rows",
          style: "figure",
          cell: ({ count }) => (
            <span className="with-bar">
              <Bar value={(100 * count) / Math.max(1, rows)} />
              {format.compact(count)}
            </span>
          ),
        },
      ]}
    />
  );
}
