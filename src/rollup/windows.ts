import { compare, distinct, sum } from "../model/collections.js";
import { DAY, type Instant } from "../model/time.js";
import type { IssueSpan, ProfileSummary, Sheet, Window } from "../scoring/sheet.js";
import { unpack } from "../store/queries/result-rows.js";
import type { ProfileBucket, WindowRows, WindowsWanted } from "../store/queries/windows.js";
import type { Held } from "./cache.js";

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

/** Adds one window's facts to a sheet. */
export function withWindow(held: Held<Sheet>, window: Window, rows: WindowRows | null): Held<Sheet> {
  const sheet = held.value;
  const [start = 0] = cutsOf(window, sheet.at);
  const isInside = (at: Instant): boolean => at >= start && at <= sheet.at;
  const issuesUntil = (closedFrom: Instant): IssueSpan[] =>
    (rows?.issues ?? [])
      .filter(([, openedAt, closedAt]) => openedAt <= sheet.at && (closedAt ?? Infinity) >= closedFrom)
      .map(([checkNo, openedAt, closedAt, status]) => ({ checkNo, openedAt, closedAt, status }));

  if (window.kind === "periods") {
    const ranAt: Instant[][] = [];
    for (const [at, checkNos] of rows?.ran ?? []) {
      if (isInside(at)) for (const no of checkNos) (ranAt[no] ??= []).push(at);
    }
    return {
      ...held,
      value: { ...sheet, periods: { ranAt, issues: byNumber(issuesUntil(start), byCheck) } },
    };
  }

  const worst = (rows?.worst ?? [])
    .filter(([, , at]) => isInside(at))
    .map((row) => unpack(sheet.layout.asset.no, row));
  const buckets = (rows?.profiles ?? []).filter(({ firstAt }) => isInside(firstAt));
  const issues = issuesUntil(start + 1);
  const decay = {
    worst: byNumber(worst, byCheck),
    issues: byNumber(issues, byCheck),
    profiles: byNumber(buckets, ({ last }) => last[0].attributeNo).map(summarise),
  };

  const length = window.days * DAY;
  let { until } = held;
  const lapsesAt = (at: Instant): void => {
    if (at > sheet.at && at < until) until = at;
  };
  for (const { at } of sheet.results.flatMap((results) => results ?? [])) {
    lapsesAt(at + length / 2);
    lapsesAt(at + length);
  }
  for (const { at } of worst) lapsesAt(at + length);
  for (const { firstAt } of buckets) lapsesAt(firstAt + length);
  for (const { closedAt } of issues) if (closedAt !== null) lapsesAt(closedAt + length - 1);
  return { ...held, until, value: { ...sheet, decay } };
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
