import type { ReactNode } from "react";
import type { SubjectRef } from "../api/subject.js";
import { useRead } from "../api/use-read.js";
import { Card, Facts } from "../components/card.js";
import { Chart } from "../components/chart.js";
import { SubjectLinks } from "../components/link.js";
import { Loaded } from "../components/loaded.js";
import { NotFound, Page } from "../components/page.js";
import { Bar } from "../components/score.js";
import { Outcome } from "../components/status.js";
import { More, Table, useRows } from "../components/table.js";
import { PipelineDocument, type PipelineQuery, type SignalKind } from "../generated/operations.js";
import { Headline } from "../sections/headline.js";
import { Trend } from "../sections/trend.js";
import { useAddress } from "../state/address.js";
import { useControls } from "../state/controls.js";
import * as format from "../text/format.js";
import { inWords } from "../text/names.js";

type Pipeline = NonNullable<PipelineQuery["pipeline"]>;
type Run = Pipeline["runs"]["nodes"][number];

const TIMED: SignalKind[] = ["FRESHNESS", "EXECUTION_TIME"];
const STATES = { ACTIVE: "Counts", WARMING_UP: "Too few runs yet", UNSTABLE: "Varies too much to judge" };

export function PipelinePage(): ReactNode {
  const subject: SubjectRef = { kind: "PIPELINE", id: useAddress().get("id") ?? "" };
  const read = useRead(PipelineDocument, { ...useControls(), id: subject.id, first: useRows(20) });
  const pipeline = read.data?.pipeline;
  const schedule =
    pipeline?.intervalSeconds && `, and due every ${format.duration(pipeline.intervalSeconds)}`;
  return (
    <Page
      title={pipeline?.name ?? subject.id}
      kind="Pipeline"
      about={pipeline && `Scored as ${inWords(pipeline.profile).toLowerCase()}${schedule || ""}`}
      read={read}
    >
      <Loaded read={read}>
        {() =>
          pipeline ? (
            <div className="grid">
              <Headline subject={subject} score={pipeline.score}>
                <Facts facts={{ Reads: assetsIn(pipeline.inputs), Writes: assetsIn(pipeline.outputs) }} />
              </Headline>
              <Trend subject={subject} />
              <Signals signals={pipeline.signals} />
              <Runs pipeline={pipeline} />
            </div>
          ) : (
            <NotFound what="pipeline" />
          )
        }
      </Loaded>
    </Page>
  );
}

function assetsIn({ nodes, totalCount }: Pipeline["inputs"]): ReactNode {
  if (totalCount === 0) return "None is known";
  return (
    <>
      <SubjectLinks subjects={nodes} />
      {totalCount > nodes.length && ` and ${format.number(totalCount - nodes.length)} more`}
    </>
  );
}

function Signals({ signals }: Pick<Pipeline, "signals">): ReactNode {
  const figure = (kind: SignalKind, value: number | null): string =>
    TIMED.includes(kind)
      ? format.duration(value)
      : format.number(value) + (kind === "FAILURE_RATE" && value !== null ? "%" : "");
  return (
    <Card title="Signals against their baselines">
      <Table
        label="Signals"
        rows={signals}
        empty="It has no finished run yet."
        columns={[
          {
            title: "Signal",
            style: "wide",
            cell: ({ kind, category }) => (
              <>
                {inWords(kind)}
                <span className="sub">{inWords(category)}</span>
              </>
            ),
          },
          { title: "Observed", style: "figure", cell: ({ kind, observed }) => figure(kind, observed) },
          { title: "Baseline", style: "figure", cell: ({ kind, baseline }) => figure(kind, baseline) },
          {
            title: "Score",
            style: "figure",
            cell: ({ state, value }) =>
              state === "ACTIVE" && value !== null ? (
                <span className="with-bar">
                  <Bar value={value} />
                  <span className={value < 100 ? "poor-text" : undefined}>{format.score(value)}</span>
                </span>
              ) : (
                <span className="quiet">{STATES[state]}</span>
              ),
          },
        ]}
      />
    </Card>
  );
}

function secondsOf({ startedAt, finishedAt }: Run): number | null {
  return startedAt && finishedAt ? (Date.parse(finishedAt) - Date.parse(startedAt)) / 1000 : null;
}

function Runs({ pipeline: { runs, signals } }: { pipeline: Pipeline }): ReactNode {
  const timed = runs.nodes.filter((run) => secondsOf(run) !== null).reverse();
  const baseline = signals.find(({ kind }) => kind === "EXECUTION_TIME")?.baseline;
  const secondsIf = (hasFailed: boolean): (number | null)[] =>
    timed.map((run) => ((run.status === "FAILED") === hasFailed ? secondsOf(run) : null));
  return (
    <Card title="Runs">
      {timed.length > 1 && (
        <Chart
          label="The duration of each run, in seconds"
          times={timed.map(({ finishedAt }) => finishedAt ?? "")}
          series={[
            { name: "Seconds taken", values: secondsIf(false), tone: "accent", shape: "bar" },
            { name: "By a failed run", values: secondsIf(true), tone: "poor", shape: "bar" },
          ]}
          format={format.duration}
          reference={baseline == null ? undefined : { name: "Baseline", value: baseline }}
        />
      )}
      <Table
        label="Runs, newest first"
        rows={runs.nodes}
        empty="It has not run yet."
        columns={[
          { title: "Status", cell: ({ status }) => <Outcome outcome={status} /> },
          { title: "Run", style: "wide", cell: ({ key }) => <bdi>{key}</bdi> },
          {
            title: "Finished",
            style: "figure",
            cell: ({ finishedAt }) => finishedAt && format.moment(finishedAt),
          },
          { title: "Took", style: "figure", cell: (run) => format.duration(secondsOf(run)) },
          {
            title: "Rows",
            style: "figure optional",
            cell: ({ rowsAffected }) => format.number(rowsAffected),
          },
        ]}
      />
      <More shown={runs.nodes.length} total={runs.totalCount} />
    </Card>
  );
}
