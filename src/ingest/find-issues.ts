import { isPresent } from "../model/collections.js";
import { InputError } from "../model/errors.js";
import type { Issue } from "../model/facts.js";
import { parseIssueId } from "../model/issue-id.js";
import type { Instant } from "../model/time.js";
import { pagesOfIssues } from "../store/queries/issue-lists.js";
import { findChecks } from "./find-check.js";
import type { Write } from "./write.js";

export interface FoundIssue extends Issue {
  /** As it was sent. */
  id: string;
  /** The moment that the id names. */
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
  const pages = await pagesOfIssues(
    sql,
    wanted.map(({ entryNo, checkNo, at }) => {
      const assets = [entryNo];
      return {
        assets,
        partOf: assets,
        checks: [`${entryNo}@${checkNo}`],
        spanning: at,
        after: null,
        limit: 1,
      };
    }),
  );
  const found = wanted
    .map(({ id, at }, index) => {
      const issue = pages[index]?.[0];
      return issue && { ...issue, id, at };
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
