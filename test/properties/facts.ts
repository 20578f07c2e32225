import fc from "fast-check";
import type { PipelineRunInput } from "../../src/model/input/run.js";
import { formatInstant, MINUTE } from "../../src/model/time.js";
import { ASSETS, COLUMNS, fewBy, maybe, oneOf, PIPELINES, rarely, timeOf } from "./values.js";

export const profiles = fewBy(
  fc
    .record({
      asset: oneOf(["orders", ...ASSETS]),
      attribute: oneOf(COLUMNS),
      rows: oneOf([0, 10, 40]),
      nulls: maybe(fc.nat(10)),
      dataType: maybe(oneOf(["text", "text", "bigint"])),
      typeMatch: maybe(oneOf([70, 100])),
      median: maybe(oneOf([-5, 0, 10, 13])),
    })
    .map((made) => ({ ...made, nulls: made.nulls && Math.min(made.nulls, made.rows) })),
  ({ asset, attribute }) => `${asset} ${attribute}`,
  3,
);

const execution = fc.record({
  status: oneOf(["SUCCEEDED", "SUCCEEDED", "FAILED", "RUNNING", "CANCELLED"]),
  minutes: maybe(oneOf([0, 10, 11, 17])),
  rowsAffected: maybe(oneOf([0, 100, 110, 170])),
  platformOutage: rarely(fc.boolean()),
  failureRate: rarely(oneOf([0, 35])),
});

const WARM_UP = Array.from({ length: 10 }, (_, index) => ({
  key: `warm-up-${index}`,
  status: "SUCCEEDED" as const,
  minutes: 10,
  rowsAffected: 100,
}));

/** Runs of one pipeline, six hours apart. Some come with enough history to end the warm-up. */
export const pipelineSeries = fc
  .tuple(
    oneOf(PIPELINES),
    fc.boolean(),
    fewBy(fc.tuple(oneOf(["a", "b", "c"]), execution), ([key]) => key),
  )
  .map(([pipeline, warm, latest]) => ({
    pipeline,
    executions: [...latest.map(([key, made]) => ({ key, ...made })), ...(warm ? WARM_UP : [])],
  }));

type Series = typeof pipelineSeries extends fc.Arbitrary<infer Value> ? Value : never;

export function datedRuns({ pipeline, executions }: Series, moment: number): PipelineRunInput[] {
  return executions.map(({ minutes, ...made }, index) => {
    const finish = timeOf(moment) - index * 360 * MINUTE;
    const startedAt = minutes === undefined ? undefined : formatInstant(finish - minutes * MINUTE);
    return {
      ...made,
      pipeline,
      startedAt,
      finishedAt: made.status === "RUNNING" ? undefined : formatInstant(finish),
    };
  });
}
