import type { RunInput } from "../../model/input/run.js";
import { DAY, formatInstant, type Instant, MINUTE } from "../../model/time.js";
import { ASSETS } from "./assets.js";
import { profilesOf, resultsOf } from "./results.js";
import { pipelineRunsOf } from "./pipelines.js";
import { DAYS } from "./incidents.js";

const RUN_TIME_OF_DAY = 150 * MINUTE;
const DAYS_BETWEEN_PROFILES = 7;
/** Earlier nights arrive together, as a backfill, which loads far quicker than a write for each. */
const SEPARATE_NIGHTS = 6;

/** When the checks ran on a night. Night 0 is the last before `now`. */
export function nightOf(daysAgo: number, now: Instant): Instant {
  return now - ((now - RUN_TIME_OF_DAY) % DAY) - daysAgo * DAY;
}

/** The facts of every night, oldest first. */
export function demoRuns(now: Instant): RunInput[] {
  const nights = Array.from({ length: DAYS }, (_, index) => nightlyRun(DAYS - 1 - index, now));
  const earlier = nights.slice(0, -SEPARATE_NIGHTS);
  const backfill = {
    ...earlier.at(-1),
    id: "backfill",
    results: earlier.flatMap(({ results }) => results ?? []),
    profiles: earlier.flatMap(({ profiles }) => profiles ?? []),
    pipelineRuns: earlier.flatMap(({ pipelineRuns }) => pipelineRuns ?? []),
  };
  return [backfill, ...nights.slice(-SEPARATE_NIGHTS)];
}

function nightlyRun(daysAgo: number, now: Instant): RunInput {
  const time = nightOf(daysAgo, now);
  const at = formatInstant(time);
  const checked = ASSETS.filter(({ lastChecked = 0 }) => lastChecked <= daysAgo);
  const profiled = daysAgo % DAYS_BETWEEN_PROFILES === 0 ? checked : [];
  return {
    id: `nightly-${at.slice(0, 10)}`,
    source: "nightly",
    at,
    results: checked.flatMap((asset) => resultsOf(asset, daysAgo)).map((result) => ({ ...result, at })),
    profiles: profiled.flatMap((asset) => profilesOf(asset, daysAgo)).map((profile) => ({ ...profile, at })),
    pipelineRuns: pipelineRunsOf(daysAgo, time),
  };
}
