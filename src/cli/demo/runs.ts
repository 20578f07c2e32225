import { createHash } from "node:crypto";
import type { ResultInput, RunInput } from "../../model/input/run.js";
import { DAY, formatInstant, type Instant, MINUTE } from "../../model/time.js";
import { ASSETS } from "./assets.js";
import type { DemoAsset, DemoCheck } from "./blueprint.js";
import { DAYS } from "./story.js";

const SEED = "assay demo";
const RUN_TIME_OF_DAY = 150 * MINUTE;
const DAILY_GROWTH = 0.002;
/** How far a day's share of failing rows strays from the usual one, as a fraction of it. */
const NOISE = 0.15;

/** One run for each night, oldest first, ending with the last night before `now`. */
export function demoRuns(now: Instant): RunInput[] {
  const latest = now - ((now - RUN_TIME_OF_DAY) % DAY);
  return Array.from({ length: DAYS }, (_, index) => {
    const daysAgo = DAYS - 1 - index;
    const at = formatInstant(latest - daysAgo * DAY);
    const results = ASSETS.flatMap((asset) => resultsOf(asset, daysAgo));
    return { id: `nightly-${at.slice(0, 10)}`, source: "nightly", at, results };
  });
}

function resultsOf({ id, rows = 0, columns = [], checks = [] }: DemoAsset, daysAgo: number): ResultInput[] {
  const rowsThen = Math.round(rows * (1 - DAILY_GROWTH * daysAgo));

  const resultOf = ({ key, failing = 0, episodes }: DemoCheck, attribute?: string): ResultInput => {
    const episode = episodes?.find(({ from, to = 0 }) => to <= daysAgo && daysAgo <= from);
    const result = { asset: id, attribute, check: key, message: episode?.message };
    if (!attribute || episode?.outcome) return { ...result, outcome: episode?.outcome ?? "PASS" };
    const share =
      (episode?.failing ?? failing) * (1 + NOISE * jitter(`${id} ${attribute} ${key} ${daysAgo}`));
    const failed = Math.min(rowsThen, Math.round(rowsThen * share));
    return { ...result, passed: rowsThen - failed, failed };
  };

  return [
    ...columns.flatMap((column) => (column.checks ?? []).map((check) => resultOf(check, column.name))),
    ...checks.map((check) => resultOf(check)),
  ];
}

/** From -1 to 1. It depends on the label alone, so adding a check to the demo moves no other check's figures. */
function jitter(label: string): number {
  return createHash("sha256").update(`${SEED} ${label}`).digest().readInt32BE() / 2 ** 31;
}
