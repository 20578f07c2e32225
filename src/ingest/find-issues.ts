import { isPresent } from "../model/collections.js";
import { InputError } from "../model/errors.js";
import type { Issue } from "../model/facts.js";
import { parseIssueId } from "../model/issue-id.js";
import type { Instant } from "../model/time.js";
import { issuesAt } from "../store/queries/issue-lists.js";
import { findChecks } from "./find-check.js";
import type { Write } from "./write.js";

export interface FoundIssue extends Issue {
  /** As it was sent. */
  id: string;
  /** The moment that the id names, or the issue's start if that has since moved later. */
  at: Instant;
}

/** Refuses the write unless every id finds an issue. `pathOf` gives the place of an id in the input. */
export async function findIssues(
  { sql, workspace }: Write,
  ids: readonly string[],
  pathOf: (index: number) => string,
): Promise<FoundIssue[]> {
  const parsed = ids.flatMap((id) => {
    const parts = parseIssueId(id);
    return parts ? { id, ...parts } : [];
  });
  const checks = await findChecks(
    workspace,
    parsed.map(({ check }) => check),
  );
  const wanted = parsed.flatMap(({ id, at }, index) => {
    const check = checks[index];
    return check ? { id, at, ...check } : [];
  });
  const issues = await issuesAt(
    sql,
    wanted.map(({ entryNo, checkNo, at }) => ({ assetNo: entryNo, checkNo, at })),
  );
  const found = wanted
    .map(({ id, at }, index) => {
      const issue = issues[index];
      return issue && { ...issue, id, at: Math.max(at, issue.openedAt) };
    })
    .filter(isPresent);

  const known = new Set(found.map(({ id }) => id));
  const problems = ids.flatMap((id, index) =>
    known.has(id)
      ? []
      : { path: pathOf(index), message: `no issue has the id "${id}"; the query \`issues\` lists them` },
  );
  if (problems.length > 0) throw new InputError(problems);
  return found;
}
