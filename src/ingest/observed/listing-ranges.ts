import { groupBy } from "../../model/collections.js";
import type { RunRow } from "../../store/entities/run.js";
import { CompleteListingRow } from "../../store/entities/source-value.js";
import {
  inOrderOfRuns,
  type ListingRange,
  nextCompleteRun,
  type Occurrence,
  rangesOf,
  startOf,
} from "../../store/queries/listings.js";
import { replaceRows } from "../../store/queries/replace-rows.js";
import type { Sql } from "../../store/sql.js";

/** The digest of what a complete run said about an entry. It is null if the run left the entry out. */
type Listed = string | null;

interface Start extends Occurrence {
  digest: Listed;
}

export function digestAt(ranges: ListingRange[], run: Occurrence): Listed {
  return ranges.findLast((range) => inOrderOfRuns(startOf(range), run) <= 0)?.digest ?? null;
}

/** Puts a complete run into the ranges of these entries. With `undefined` for an entry, it takes the run out. */
export async function placeInRanges(
  sql: Sql,
  run: RunRow,
  listed: Map<number, Listed | undefined>,
): Promise<void> {
  if (run.completeAt === null || listed.size === 0) return;
  const [source, own] = [run.source ?? "", { at: run.completeAt, runKey: run.key }];
  const next = await nextCompleteRun(sql, source, own);
  const before = await rangesOf(sql, [...listed.keys()], source);
  const byEntry = groupBy(before, ({ entryNo }) => entryNo);
  const after = [...listed].flatMap(([entryNo, digest]) => {
    const starts = startsWith(byEntry.get(entryNo) ?? [], own, digest, next);
    return starts.map(({ at, ...start }, index) => ({
      ...start,
      entryNo,
      source,
      validFrom: at,
      validTo: starts[index + 1]?.at,
    }));
  });
  await replaceRows(sql, CompleteListingRow, before, after);
}

/**
 * The next run keeps what it said, so a run that says something else in the middle of a range splits it. A range that
 * says the same as the one before it is joined to that.
 */
function startsWith(
  ranges: ListingRange[],
  own: Occurrence,
  digest: Listed | undefined,
  next?: Occurrence,
): Start[] {
  const starts: Start[] = ranges
    .map((range) => ({ ...startOf(range), digest: range.digest }))
    .filter((start) => inOrderOfRuns(start, own) !== 0);
  if (digest !== undefined) starts.push({ ...own, digest });
  if (next) starts.push({ ...next, digest: digestAt(ranges, next) });
  return starts
    .sort(inOrderOfRuns)
    .filter((start, index) => start.digest !== (starts[index - 1]?.digest ?? null));
}
