import fc from "fast-check";
import {
  MEASURE_OPERATIONS,
  PIPELINE_PROFILES,
  PROPAGATIONS,
  WEIGHED_DIMENSIONS,
} from "../../src/model/vocabulary.js";
import {
  fewBy,
  maybe,
  moment,
  oneOf,
  PIPELINES,
  rarely,
  runMoment,
  someAssets,
  STEP,
  weight,
} from "./values.js";

/** ACCURACY is never 0, since an asset that inherits no weight at all is refused. */
const OTHER_DIMENSIONS = WEIGHED_DIMENSIONS.filter((dimension) => dimension !== "ACCURACY");

export const dimensional = fc.record({
  decayDays: maybe(oneOf([7, 14])),
  weights: maybe(
    fc.oneof(
      {
        weight: 3,
        arbitrary: fewBy(
          fc.record({ dimension: oneOf(OTHER_DIMENSIONS), weight: oneOf([0, 0.5, 2]) }),
          ({ dimension }) => dimension,
          3,
        ),
      },
      fc.constant(OTHER_DIMENSIONS.map((dimension) => ({ dimension, weight: 0 }))),
    ),
  ),
});

export const settings = fc.record({
  warnScore: maybe(oneOf([0, 80])),
  greenFrom: rarely(oneOf([75, 99])),
  countIgnoredRows: maybe(fc.boolean()),
  maxResultAgeDays: maybe(oneOf([2, 7])),
  propagation: maybe(oneOf(PROPAGATIONS)),
  timeZone: rarely(oneOf(["America/New_York", "Asia/Tokyo"])),
  dimensional: maybe(dimensional),
});

const filter = fc.oneof(
  fc.record({
    on: oneOf(["CHECK"]),
    field: oneOf(["dimension"]),
    in: fc.subarray(["COMPLETENESS", "uniqueness", "TIMELINESS"]),
  }),
  fc.record({ on: oneOf(["ATTRIBUTE"]), field: oneOf(["critical"]), in: fc.subarray(["true", "false"]) }),
  fc.record({ on: oneOf(["ASSET"]), field: oneOf(["tag", "kind"]), in: fc.subarray(["gold", "TABLE"]) }),
);

const condition = fc.record({
  all: fc.array(fc.record({ field: oneOf(["owner", "tag"]), in: fc.subarray(["finance", "gold"]) }), {
    maxLength: 1,
  }),
  weight,
});

const measure = fc.record({
  name: oneOf(["first", "second"]),
  weight,
  operation: maybe(oneOf(MEASURE_OPERATIONS)),
  filters: maybe(fc.array(filter, { maxLength: 1 })),
  includeUpstream: maybe(fc.boolean()),
  conditions: maybe(fc.array(condition, { maxLength: 2 })),
  onlyMatching: rarely(fc.boolean()),
  effectiveFrom: rarely(runMoment.map(moment)),
});

export const definitions = fewBy(
  fc.record({
    subjectKind: oneOf(["ATTRIBUTE", "ASSET", "DOMAIN", "TERM", "ORGANIZATION"]),
    measures: fewBy(measure, ({ name }) => name),
  }),
  ({ subjectKind }) => subjectKind,
);

export const pipelines = fewBy(
  fc.record({
    id: oneOf(PIPELINES),
    profile: maybe(oneOf(PIPELINE_PROFILES)),
    intervalSeconds: maybe(oneOf([STEP / 1000, (2 * STEP) / 1000])),
    failureWindow: rarely(oneOf([10, 30])),
    failedRunCap: rarely(oneOf([0, 70])),
    outputs: rarely(someAssets),
  }),
  ({ id }) => id,
);
