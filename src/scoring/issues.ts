import type { Contents } from "../model/catalog/entry.js";
import { type Timeline, versionAt } from "../model/catalog/timeline.js";
import { compare, groupBy, isPresent } from "../model/collections.js";
import { type Issue, type Result, spans, type Triage } from "../model/facts.js";
import type { Instant } from "../model/time.js";
import { worstOutcome } from "./result-score.js";
import { outcomeAsJudged } from "./asset-snapshot.js";

/** One check's record from `since` to `until`. */
interface CheckRecord {
  assetNo: number;
  checkNo: number;
  assetVersions: Timeline<unknown>;
  contents: Contents;
  since: Instant;
  /** When the issue that was open just before `since` had opened, if there was one. */
  openedAt: Instant | undefined;
  until: Instant;
  /** When an issue that is open at `until` closes. */
  closedAt: Instant | null;
  results: Result[];
  /** Oldest first. */
  triage: Triage[];
}

/** An issue opens at a WARN, FAIL or ERROR, and closes at the next PASS or when its check is retired. */
export function issuesOf(record: CheckRecord): Issue[] {
  const { contents, since, until } = record;
  const timelines = timelinesOf(record);
  const isRetired = (at: Instant): boolean =>
    timelines.some((timeline) => endsCheck(versionAt(timeline, at)));
  const resultsAt = groupBy(record.results, (result) => result.at);
  const retirements = timelines.flatMap((timeline) =>
    timeline.filter((version) => endsCheck(version) && version.from >= since && version.from <= until),
  );

  const issues: Issue[] = [];
  let { openedAt } = record;
  for (const at of [...resultsAt.keys(), ...retirements.map(({ from }) => from)].sort(compare)) {
    const outcome = worstOutcome(
      (resultsAt.get(at) ?? []).map((result) => outcomeAsJudged(contents, result)),
    );
    if (outcome === "PASS" || isRetired(at)) {
      if (openedAt !== undefined) issues.push(triaged(record, openedAt, at));
      openedAt = undefined;
    } else if (outcome !== null && outcome !== "SKIPPED") openedAt ??= at;
  }
  return openedAt === undefined ? issues : [...issues, triaged(record, openedAt, record.closedAt)];
}

type StateTimeline = Timeline<{ state?: string }>;

/** A check ends with its attribute or its asset too. */
function timelinesOf({ contents, checkNo, assetVersions }: CheckRecord): StateTimeline[] {
  const check = contents.checks[checkNo];
  const attribute = contents.attributes[check?.attribute ?? -1];
  const column = contents.attributes[attribute?.parent ?? -1];
  return [check?.versions, attribute?.versions, column?.versions, assetVersions].filter(isPresent);
}

function endsCheck(version: StateTimeline[number] | undefined): boolean {
  return version?.removed === true || version?.state === "RETIRED";
}

/** Where joined issues were each triaged, the latest change to each field holds. */
function triaged(
  { assetNo, checkNo, triage }: CheckRecord,
  openedAt: Instant,
  closedAt: Instant | null,
): Issue {
  const { status, assignee, note } = triage
    .filter((change) => change.checkNo === checkNo && spans({ openedAt, closedAt }, change.at))
    .reduce<Triage["changes"]>((all, { changes }) => ({ ...all, ...changes }), {});
  return {
    assetNo,
    checkNo,
    openedAt,
    closedAt,
    status: status ?? "NEW",
    assignee: assignee ?? null,
    note: note ?? null,
  };
}
