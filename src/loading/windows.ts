import { compare, distinct, sum } from "../model/collections.js";
import { DAY, type Instant } from "../model/time.js";
import type { IssueSpan, ProfileSummary, AssetSnapshot, Window } from "../scoring/asset-snapshot.js";
import { unpack } from "../store/queries/result-rows.js";
import type { ProfileBucket, WindowRows, WindowsWanted } from "../store/queries/windows.js";
import type { TimeBound } from "./cache.js";

export function nameOfWindow(window: Window | undefined): string {
  return window?.kind === "decay" ? `${window.days}d` : (window?.starts.join() ?? "");
}

function cutsOf(window: Window, at: Instant): Instant[] {
  const starts = window.kind === "decay" ? [at - window.days * DAY + 1] : window.starts;
  return [...starts.filter((start) => start <= at), at + 1];
}

/** What to ask the database for, so that each of these windows can be cut from the one answer. */
export function windowsWanted(asked: { window?: Window | undefined; at: Instant }[]): WindowsWanted {
  const windows = asked.flatMap(({ window, at }) =>
    window ? [{ kind: window.kind, cuts: cutsOf(window, at) }] : [],
  );
  if (windows.length === 0) return {};
  const cutsFor = (kinds: Window["kind"][]): Instant[] =>
    distinct(windows.flatMap(({ kind, cuts }) => (kinds.includes(kind) ? cuts : []))).sort(compare);
  return {
    decayFrom: cutsFor(["decay"])[0],
    periodsFrom: cutsFor(["periods"])[0],
    cuts: cutsFor(["decay", "periods"]),
  };
}

/** Adds one window's facts to an asset snapshot. */
export function withWindow(
  cached: TimeBound<AssetSnapshot>,
  window: Window,
  rows: WindowRows | null,
): TimeBound<AssetSnapshot> {
  const assetSnapshot = cached.value;
  const [start = 0] = cutsOf(window, assetSnapshot.at);
  const isInside = (at: Instant): boolean => at >= start && at <= assetSnapshot.at;
  const issuesUntil = (closedFrom: Instant): IssueSpan[] =>
    (rows?.issues ?? [])
      .filter(
        ([, openedAt, closedAt]) => openedAt <= assetSnapshot.at && (closedAt ?? Infinity) >= closedFrom,
      )
      .map(([checkNo, openedAt, closedAt, status]) => ({ checkNo, openedAt, closedAt, status }));

  if (window.kind === "periods") {
    const ranAt: Instant[][] = [];
    for (const [at, checkNos] of rows?.ran ?? []) {
      if (isInside(at)) for (const no of checkNos) (ranAt[no] ??= []).push(at);
    }
    return {
      ...cached,
      value: { ...assetSnapshot, periods: { ranAt, issues: byNumber(issuesUntil(start), byCheck) } },
    };
  }

  const worst = (rows?.worst ?? [])
    .filter(([, , at]) => isInside(at))
    .map((row) => unpack(assetSnapshot.layout.asset.no, row));
  const buckets = (rows?.profiles ?? []).filter(({ firstAt }) => isInside(firstAt));
  const issues = issuesUntil(start + 1);
  const decay = {
    worst: byNumber(worst, byCheck),
    issues: byNumber(issues, byCheck),
    profiles: byNumber(buckets, ({ last }) => last[0].attributeNo).map(summarise),
  };

  const length = window.days * DAY;
  let { until } = cached;
  const expiresAt = (at: Instant): void => {
    if (at > assetSnapshot.at && at < until) until = at;
  };
  for (const { at } of assetSnapshot.results.flatMap((results) => results ?? [])) {
    expiresAt(at + length / 2);
    expiresAt(at + length);
  }
  for (const { at } of worst) expiresAt(at + length);
  for (const { firstAt } of buckets) expiresAt(firstAt + length);
  for (const { closedAt } of issues) if (closedAt !== null) expiresAt(closedAt + length - 1);
  return { ...cached, until, value: { ...assetSnapshot, decay } };
}

function summarise(buckets: ProfileBucket[]): ProfileSummary {
  const measured = sum(buckets, (bucket) => bucket.measured);
  return {
    nonNull: measured === 0 ? null : sum(buckets, ({ nonNullSum }) => nonNullSum ?? 0) / measured,
    last: buckets
      .slice(-2)
      .flatMap(({ last }) => last)
      .slice(-2),
  };
}

const byCheck = ({ checkNo }: { checkNo: number }): number => checkNo;

function byNumber<Item>(items: Item[], numberOf: (item: Item) => number): Item[][] {
  const numbered: Item[][] = [];
  for (const item of items) (numbered[numberOf(item)] ??= []).push(item);
  return numbered;
}
