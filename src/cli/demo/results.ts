import type { ProfileInput, ResultInput } from "../../model/input/run.js";
import type { DemoAsset, DemoCheck } from "./definitions.js";
import { figuresOf } from "./figures.js";
import { around } from "./noise.js";

// What one night's checks and profiles find in an asset.

type Place = Pick<ResultInput, "asset" | "attribute" | "path">;

const DAILY_GROWTH = 0.002;
const FAILURE_NOISE = 0.15;
const MEDIAN_NOISE = 0.02;

export function resultsOf(asset: DemoAsset, daysAgo: number): ResultInput[] {
  const { id, columns = [] } = asset;
  const run = ({ checks = [] }: { checks?: DemoCheck[] }, place: Place): ResultInput[] =>
    checks.flatMap((check) => runCheck(check, place, rowsOf(asset, daysAgo), daysAgo));
  return [
    ...columns.flatMap((column) => [
      ...run(column, { asset: id, attribute: column.name }),
      ...(column.keys ?? []).flatMap((key) =>
        run(key, { asset: id, attribute: column.name, path: key.name }),
      ),
    ]),
    ...run(asset, { asset: id }),
  ];
}

export function profilesOf(asset: DemoAsset, daysAgo: number): ProfileInput[] {
  const rows = rowsOf(asset, daysAgo);
  if (rows === 0) return [];
  return (asset.columns ?? []).map((column) => {
    const { name, dataType, checks, profile = {} } = column;
    const place = { asset: asset.id, attribute: name };
    const failedUnder = (type: string): number | undefined => {
      const check = checks?.find(({ key }) => key === type);
      return check && (runCheck(check, place, rows, daysAgo)[0]?.failed ?? 0);
    };
    const nulls = failedUnder("not_null") ?? Math.round(rows * (profile.nulls ?? 0));
    const usual = (daysAgo === 0 ? profile.latestMedian : undefined) ?? profile.median;
    const median = usual && Number(around(usual, MEDIAN_NOISE, `${asset.id} ${name} ${daysAgo}`).toFixed(2));
    const figures = figuresOf(column, { present: rows - nulls, duplicates: failedUnder("unique"), median });
    return { ...place, rows, nulls, dataType, median, ...figures };
  });
}

function rowsOf({ rows = 0 }: DemoAsset, daysAgo: number): number {
  return Math.round(rows * (1 - DAILY_GROWTH * daysAgo));
}

function runCheck(check: DemoCheck, place: Place, rows: number, daysAgo: number): ResultInput[] {
  const { key, failing = 0, incidents, groupBy, segments } = check;
  const incident = incidents?.find(({ from, to = 0 }) => to <= daysAgo && daysAgo <= from);
  const definition = { test: check.type ?? key, ...(check.arguments && { arguments: check.arguments }) };
  const result = { ...place, check: key, definition, message: incident?.message };
  if (!place.attribute || incident?.outcome) return [{ ...result, outcome: incident?.outcome ?? "PASS" }];

  const counts = (total: number, share: number): Pick<ResultInput, "passed" | "failed"> => {
    const label = [place.asset, place.path ?? place.attribute, key, daysAgo].join(" ");
    const failed = Math.min(total, Math.round(total * around(share, FAILURE_NOISE, label)));
    return { passed: total - failed, failed };
  };
  if (segments) {
    return Object.entries(segments).map(([segment, share], _, all) => ({
      ...result,
      groupBy,
      segment,
      ...counts(Math.round(rows / all.length), share),
    }));
  }
  const exceptions =
    incident?.exceptions && Object.entries(incident.exceptions).map(([key, record]) => ({ key, record }));
  return [{ ...result, ...counts(rows, incident?.failing ?? failing), exceptions }];
}
