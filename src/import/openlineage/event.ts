import { z } from "zod";
import { InputError } from "../../model/errors.js";
import { listOf, name, text } from "../../model/input/fields.js";
import { MINUTE, type Instant } from "../../model/time.js";
import { withinLimit } from "../check-keys.js";
import { ifReadable } from "../shapes.js";
import type { ImportOptions } from "../format.js";
import { locateIssues, type Locate } from "../places.js";
import { requireTime } from "../values.js";
import { datasetSchema, filledText, objectOf, type Dataset } from "./facets.js";
import { fullName } from "./names.js";

const EVENT_TYPES = ["START", "RUNNING", "COMPLETE", "ABORT", "FAIL", "OTHER"] as const;
const CLOCK_SKEW_MINUTES = 5;

const eventSchema = objectOf({
  eventTime: text,
  eventType: text
    .trim()
    .toUpperCase()
    .pipe(z.enum(EVENT_TYPES, `must be one of ${EVENT_TYPES.join(", ")}`))
    .nullish(),
  producer: ifReadable(text),
  run: objectOf({ runId: name }).nullish(),
  job: objectOf({ namespace: filledText, name: filledText }).nullish(),
  dataset: datasetSchema.nullish(),
  inputs: listOf(datasetSchema).nullish(),
  outputs: listOf(datasetSchema).nullish(),
}).refine(({ job, run, dataset }) => job ?? (dataset && !run), {
  path: ["job"],
  error: "is required, unless the event is about a dataset alone",
});

/** A run event, a job event (no `runId`) or a dataset event (no `pipeline` either). */
export interface LineageEvent {
  at: Instant;
  type: (typeof EVENT_TYPES)[number];
  pipeline: string | undefined;
  runId: string | undefined;
  fromDbt: boolean;
  inputs: Dataset[];
  outputs: Dataset[];
  /** The inputs, the outputs, and the subject of a dataset event. */
  datasets: Dataset[];
  locate: Locate;
}

/** Throws an InputError that names each bad field. */
export function readEvent(value: unknown, locate: Locate, { timeZone, now }: ImportOptions): LineageEvent {
  const { data, error } = eventSchema.safeParse(value);
  if (error) throw new InputError(locateIssues(error, locate));

  const timePlace = locate(["eventTime"]);
  const at = requireTime(data.eventTime, timeZone, timePlace);
  if (at < 0) throw InputError.at(timePlace, "must not be before 1970");
  // The write would be refused too, but together with the job's other events.
  if (at > now + CLOCK_SKEW_MINUTES * MINUTE) {
    throw InputError.at(timePlace, "is in the future; check the sender's clock and time zone");
  }
  const [inputs, outputs] = [data.inputs ?? [], data.outputs ?? []];
  return {
    at,
    type: data.eventType ?? "OTHER",
    pipeline: data.job ? withinLimit(fullName(data.job)) : undefined,
    runId: data.run?.runId,
    fromDbt: /\bdbt\b/i.test(data.producer ?? ""),
    inputs,
    outputs,
    datasets: [...inputs, ...outputs, ...(data.dataset ? [data.dataset] : [])],
    locate,
  };
}
