import { z } from "zod";
import { InputError } from "../model/errors.js";
import type { Issue, Triage } from "../model/facts.js";
import { name, oneOf, text } from "../model/input/fields.js";
import { parseIssueId } from "../model/issue-id.js";
import type { Instant } from "../model/time.js";
import { ISSUE_STATUSES } from "../model/vocabulary.js";
import type { Change } from "../store/queries/audit.js";
import { pagesOfIssues } from "../store/queries/issue-lists.js";
import { saveTriage } from "../store/queries/issue-writes.js";
import { placeOf } from "./audit/catalog-changes.js";
import { differenceAt } from "./audit/difference.js";
import { findCheck } from "./find-check.js";
import { refresh } from "./refresh.js";
import { receiptOf, type Write, type Written } from "./write.js";

export const triageSchema = z.object({
  id: text,
  status: oneOf(ISSUE_STATUSES).nullish(),
  assignee: name.nullish(),
  note: text.nullish(),
});

export type TriageInput = z.output<typeof triageSchema>;

export async function triageIssue(write: Write, { id, ...sent }: TriageInput): Promise<Written> {
  const { issue, at } = await findIssue(write, id);
  const changes: Triage["changes"] = Object.fromEntries(
    Object.entries(sent).filter(([, value]) => value !== undefined),
  );
  const { assetNo, checkNo } = issue;
  // Kept even when it repeats what the issue shows, since a late result may yet split the issue at this moment.
  await saveTriage(write.sql, { assetNo, checkNo, at, changes, revision: write.revision });
  await refresh(write, new Map([[assetNo, { first: issue.openedAt, last: issue.openedAt }]]));
  return {
    receipt: receiptOf({ updated: 1 }, {}),
    changed: true,
    changes: changesTo(write, issue, id, changes),
  };
}

function changesTo({ workspace, now }: Write, issue: Issue, id: string, sent: Triage["changes"]): Change[] {
  const was = { status: issue.status, assignee: issue.assignee, note: issue.note };
  const is = { ...was, ...sent };
  const difference = differenceAt(now, was, { ...is, status: is.status ?? "NEW" });
  if (!difference) return [];
  return [
    {
      action: "ISSUE_TRIAGED",
      ...placeOf(workspace.numbered(issue.assetNo), `@${issue.checkNo}`),
      effectiveAt: now,
      before: { issue: id, ...difference.before },
      after: { issue: id, ...difference.after },
    },
  ];
}

async function findIssue({ sql, workspace }: Write, id: string): Promise<{ issue: Issue; at: Instant }> {
  const parsed = parseIssueId(id);
  const check = parsed && (await findCheck(workspace, parsed.check));
  if (check) {
    const assets = [check.entryNo];
    const checks = [`${check.entryNo}@${check.checkNo}`];
    const query = { assets, partOf: assets, checks, spanning: parsed.at, after: null, limit: 1 };
    const [issue] = (await pagesOfIssues(sql, [query])).flat();
    if (issue) return { issue, at: parsed.at };
  }
  throw InputError.at("id", `no issue has the id "${id}"; the query \`issues\` lists them`);
}
