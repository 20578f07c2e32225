import { isDeepStrictEqual } from "node:util";
import { distinct, groupBy } from "../model/collections.js";
import { BEGINNING, type Instant } from "../model/time.js";
import { issuesOf } from "../scoring/issues.js";
import { refreshLatest } from "../store/queries/entries.js";
import {
  replaceIssues,
  type StoredIssue,
  streamTroubles,
  type Troubles,
} from "../store/queries/issue-writes.js";
import type { OpenEntry } from "./catalog/open-entry.js";
import type { Write } from "./write.js";

/**
 * The last step of a write: updates what follows from facts, and stamps their entries with the write's revision.
 * `touched` gives, for each entry whose facts changed, the earliest time at which they did. Those in
 * `advanced` already have their standing results and their stamp.
 */
export async function refresh(
  write: Write,
  touched: ReadonlyMap<number, Instant>,
  advanced?: ReadonlySet<number>,
): Promise<void> {
  const { sql, workspace, revision } = write;
  const outdated = [...touched.keys()].filter((no) => !advanced?.has(no));
  if (outdated.length > 0) await refreshLatest(sql, outdated, revision);
  const since = new Map(touched);
  for (const { no } of workspace.rejudged()) since.set(no, BEGINNING);
  await refreshIssues(write, since);
}

async function refreshIssues({ sql, workspace }: Write, since: Map<number, Instant>): Promise<void> {
  const wanted = [...since].filter(([no]) => workspace.numbered(no).kind === "ASSET");
  if (wanted.length === 0) return;
  const obsolete: StoredIssue[] = [];
  const fresh: StoredIssue[] = [];
  await streamTroubles(
    sql,
    wanted.map(([no, from]) => ({ no, since: from })),
    (troubles) => {
      const before = new Map(troubles.issues.map((issue) => [identityOf(issue), issue]));
      for (const issue of derive(
        workspace.numbered(troubles.no),
        troubles,
        since.get(troubles.no) ?? BEGINNING,
      )) {
        if (isDeepStrictEqual(before.get(identityOf(issue)), issue)) before.delete(identityOf(issue));
        else fresh.push(issue);
      }
      for (const issue of before.values()) obsolete.push(issue);
    },
  );
  await replaceIssues(sql, obsolete, fresh);
}

function identityOf({ checkNo, openedAt }: StoredIssue): string {
  return `${checkNo} ${openedAt}`;
}

function derive(
  { no, head, contents }: OpenEntry,
  { issues, results, triage }: Troubles,
  since: Instant,
): StoredIssue[] {
  const resultsOf = groupBy(results, ({ checkNo }) => checkNo);
  const openBefore = new Map(
    issues.filter(({ openedAt }) => openedAt < since).map((issue) => [issue.checkNo, issue.openedAt]),
  );
  return distinct([...resultsOf.keys(), ...openBefore.keys()]).flatMap((checkNo) => {
    const draft = contents.checks[checkNo]?.versions.at(-1)?.state === "DRAFT";
    return issuesOf({
      assetNo: no,
      checkNo,
      assetVersions: head.versions,
      contents,
      since,
      openedAt: openBefore.get(checkNo),
      results: resultsOf.get(checkNo) ?? [],
      triage,
    }).map((issue) => ({ ...issue, draft }));
  });
}
