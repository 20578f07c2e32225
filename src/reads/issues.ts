import type { CatalogAsOf } from "../model/catalog/catalog-as-of.js";
import { checksIn } from "../model/catalog/layout.js";
import { distinct, required } from "../model/collections.js";
import type { Issue, RecordException } from "../model/facts.js";
import { fold } from "../model/ids.js";
import { issueId, parseIssueId } from "../model/issue-id.js";
import type { Asset, Check, Collection } from "../model/subjects.js";
import type { IssueStatus } from "../model/vocabulary.js";
import * as lists from "../store/queries/issue-lists.js";
import type { StoredList } from "../store/queries/keyset.js";
import type { Sql } from "../store/sql.js";
import { listLoader } from "../loading/batch-loaders.js";
import type { AssetSnapshots } from "../loading/asset-snapshots.js";
import type { Subjects } from "../loading/subjects.js";

/** Until a person assigns it, its `assignee` is whoever owns the asset now. */
export interface ListedIssue extends Issue {
  id: string;
  check: Check;
}

export interface IssueFilter {
  open?: boolean | null;
  statuses?: readonly IssueStatus[] | null;
  assignee?: string | null;
}

/** Issues for one request. */
export class Issues {
  private readonly issues;
  private readonly exceptions;

  constructor(
    sql: Sql,
    private readonly catalog: CatalogAsOf,
    private readonly assetSnapshots: AssetSnapshots,
    private readonly subjects: Subjects,
  ) {
    this.issues = listLoader(sql, lists.pagesOfIssues, lists.countsOfIssues);
    this.exceptions = listLoader(sql, lists.pagesOfExceptions, lists.countsOfExceptions);
  }

  async find(id: string): Promise<ListedIssue | undefined> {
    const parsed = parseIssueId(id);
    const check = parsed && (await this.subjects.check(parsed.check));
    return check && this.firstOf(check, { spanning: parsed.at });
  }

  openOf(check: Check): Promise<ListedIssue | undefined> {
    return this.firstOf(check, { open: true });
  }

  /** Newest first. */
  of(subject: Asset | Collection, { open, statuses, assignee }: IssueFilter): StoredList<ListedIssue> {
    const query = async (): Promise<lists.IssueQuery> => ({
      ...(await this.scopeOf(subject)),
      ...(assignee != null && this.assignedTo(assignee, subject)),
      open,
      statuses,
    });
    return {
      keyShape: ["number", "number", "number"],
      keyOf: (issue) => [issue.openedAt, issue.assetNo, issue.checkNo],
      page: async (wanted) => this.describe(await this.issues(query()).page(wanted)),
      count: () => this.issues(query()).count(),
    };
  }

  exceptionsOf({ assetNo, checkNo, openedAt, closedAt }: Issue): StoredList<RecordException> {
    return {
      ...this.exceptions({ assetNo, checkNo, openedAt, closedAt }),
      keyShape: ["number", "string", "number"],
      keyOf: ({ at, segment, position }: lists.IssueException) => [at, segment, position],
    };
  }

  private async firstOf(check: Check, query: lists.IssueQuery): Promise<ListedIssue | undefined> {
    const assets = [check.asset.no];
    const list = this.issues({ ...query, assets, partOf: assets, checks: [check.uid] });
    return (await this.describe(await list.page({ after: null, limit: 1 })))[0];
  }

  private async scopeOf(subject: Asset | Collection): Promise<lists.IssueQuery> {
    if (subject.subjectKind === "ORGANIZATION") return {};
    const paths = subject.subjectKind === "ASSET" ? [{ asset: subject }] : this.catalog.membersOf(subject);
    const attributes = paths.filter((path) => "attribute" in path);
    const checks = await Promise.all(
      attributes.map(async (path) => checksIn((await this.assetSnapshots.of(path.asset.no)).layout, path)),
    );
    return {
      assets: distinct(paths.map(({ asset }) => asset.no)),
      partOf: attributes.map(({ asset }) => asset.no),
      checks: checks.flat().map(({ uid }) => uid),
    };
  }

  private assignedTo(assignee: string, subject: Asset | Collection): lists.IssueQuery {
    const assets =
      subject.subjectKind === "ASSET" ? [subject] : this.catalog.membersOf(subject).map(({ asset }) => asset);
    const owned = assets.filter((asset) => fold(this.catalog.ownerOf(asset) ?? "") === fold(assignee));
    // PostgreSQL refuses these characters even in a query parameter, and no stored name has one.
    return { assignee: assignee.toWellFormed().replaceAll("\0", "\uFFFD"), owned: owned.map(({ no }) => no) };
  }

  private describe(issues: Issue[]): Promise<ListedIssue[]> {
    return Promise.all(
      issues.map(async (issue) => {
        const { layout } = await this.assetSnapshots.of(issue.assetNo);
        const check = required(layout.checkByNo[issue.checkNo], "the check of an issue");
        const assignee = issue.assignee ?? this.catalog.ownerOf(check.asset);
        return { ...issue, id: issueId(check.id, issue.openedAt), check, assignee };
      }),
    );
  }
}
