import { groupBy } from "../model/collections.js";
import type { Triage } from "../model/facts.js";
import type { BulkTriageInput, CommentInput, TriageInput } from "../model/input/triage.js";
import { type Span, spanAround } from "../model/time.js";
import type { Change } from "../store/queries/audit.js";
import { saveActivity } from "../store/queries/issue-activity.js";
import { saveTriage } from "../store/queries/issue-writes.js";
import { placeOf } from "./audit/catalog-changes.js";
import { type Difference, differenceAt } from "./audit/difference.js";
import { findIssues, type FoundIssue } from "./find-issues.js";
import { refresh } from "./refresh.js";
import { receiptOf, type Write, type Written } from "./write.js";

export async function triageIssue(write: Write, { id, ...sent }: TriageInput): Promise<Written> {
  return triage(write, await findIssues(write, [id], () => "id"), sent);
}

export async function triageIssues(write: Write, { ids, ...sent }: BulkTriageInput): Promise<Written> {
  if (ids.length === 0) return { receipt: receiptOf({}, {}), changed: false };
  return triage(write, await findIssues(write, ids, (index) => `ids[${index}]`), sent);
}

export async function commentOnIssue(write: Write, { id, text }: CommentInput): Promise<Written> {
  const issues = await findIssues(write, [id], () => "id");
  const activity = issues.map((issue) => ({ ...issue, comment: text, changes: null }));
  await saveActivity(write.sql, activity, write.now, write.by);
  return { receipt: receiptOf({ created: 1 }, {}), changed: true };
}

async function triage(write: Write, found: FoundIssue[], sent: Omit<TriageInput, "id">): Promise<Written> {
  const { sql, revision, now, by } = write;
  const changes: Triage["changes"] = Object.fromEntries(
    Object.entries(sent).filter(([, value]) => value !== undefined),
  );
  // Kept even when it repeats what the issue shows, since a late result may yet split the issue at this moment.
  await saveTriage(sql, found, changes, revision);
  await refresh(write, openingsByAsset(found));

  const altered = found.flatMap((issue) => {
    const was = { status: issue.status, assignee: issue.assignee, note: issue.note };
    const is = { ...was, ...changes };
    const difference = differenceAt(now, was, { ...is, status: is.status ?? "NEW" });
    return difference ? { ...issue, difference } : [];
  });
  const activity = altered.map((issue) => ({ ...issue, comment: null, changes: issue.difference.after }));
  await saveActivity(sql, activity, now, by);

  // Several ids may name one issue.
  const byIssue = groupBy(altered, ({ assetNo, checkNo, openedAt }) => `${assetNo}@${checkNo}@${openedAt}`);
  return {
    receipt: receiptOf({ updated: found.length }, {}),
    changed: true,
    changes: [...byIssue.values()].flatMap(([issue]) =>
      issue ? audited(write, issue, issue.difference) : [],
    ),
  };
}

function openingsByAsset(issues: FoundIssue[]): Map<number, Span> {
  const spans = new Map<number, Span>();
  for (const { assetNo, openedAt } of issues)
    spans.set(assetNo, spanAround({ first: openedAt, last: openedAt }, spans.get(assetNo)));
  return spans;
}

function audited(
  { workspace }: Write,
  issue: FoundIssue,
  { effectiveAt, before, after }: Difference,
): Change {
  return {
    action: "ISSUE_TRIAGED",
    ...placeOf(workspace.numbered(issue.assetNo), `@${issue.checkNo}`),
    effectiveAt,
    before: { issue: issue.id, ...before },
    after: { issue: issue.id, ...after },
  };
}
