import { checksIn } from "../../model/catalog/layout.js";
import { groupBy, isPresent } from "../../model/collections.js";
import { InputError } from "../../model/errors.js";
import { fold } from "../../model/ids.js";
import {
  type Asset,
  type Collection,
  isWholeAsset,
  type SubjectPath,
  subjectPathOf,
  type SubjectRef,
} from "../../model/subjects.js";
import type { Dimension, IssueStatus } from "../../model/vocabulary.js";
import { type IssueQuery, searchFor } from "../../store/queries/issue-matches.js";
import { groupNamed } from "../lists/assets.js";
import type { RequestLoaders } from "../request-loaders.js";

export interface IssueFilter {
  open?: boolean | null;
  statuses?: readonly IssueStatus[] | null;
  assignee?: string | null;
  assets?: readonly string[] | null;
  attributes?: readonly string[] | null;
  checks?: readonly string[] | null;
  inGroups?: readonly SubjectRef[] | null;
  dimensions?: readonly Dimension[] | null;
  openedFrom?: Date | null;
  openedTo?: Date | null;
  closedFrom?: Date | null;
  closedTo?: Date | null;
  search?: string | null;
}

export const MAX_SEARCH_LENGTH = 500;

type Scope = readonly SubjectPath[];

/** Puts in the database's terms what a filter asks of the issues beneath a subject. */
export async function queryOf(
  loaders: RequestLoaders,
  subject: Asset | Collection,
  filter: IssueFilter,
): Promise<IssueQuery> {
  const { open, statuses, dimensions, assignee } = filter;
  const search = filter.search?.trim();
  if (search && search.length > MAX_SEARCH_LENGTH)
    throw InputError.at("filter.search", `must have at most ${MAX_SEARCH_LENGTH} characters`);
  const scope = await withinAll(loaders, await scopesOf(loaders, subject, filter));
  return {
    ...scope,
    ...(assignee != null && {
      assignee: storable(assignee),
      owned: ownedBy(loaders, assignee, scope.assets),
    }),
    ...(search && searchFor(storable(search))),
    open,
    statuses,
    dimensions,
    openedFrom: filter.openedFrom?.getTime(),
    openedTo: filter.openedTo?.getTime(),
    closedFrom: filter.closedFrom?.getTime(),
    closedTo: filter.closedTo?.getTime(),
  };
}

/** PostgreSQL refuses these characters even in a query parameter, and no stored text has one. */
function storable(text: string): string {
  return text.toWellFormed().replaceAll("\0", "\uFFFD");
}

async function scopesOf(
  { catalog, subjects }: RequestLoaders,
  subject: Asset | Collection,
  { assets, attributes, checks, inGroups }: IssueFilter,
): Promise<Scope[]> {
  const scopes = (inGroups ?? []).map((ref, index): Scope => {
    const group = groupNamed(subjects, ref, index);
    return group ? catalog.membersOf(group) : [];
  });
  const named = [
    assets?.map((id) => subjects.asset(id)),
    attributes && (await Promise.all(attributes.map(async (id) => subjects.attribute(id)))),
    checks && (await Promise.all(checks.map(async (id) => subjects.check(id)))),
  ];
  for (const found of named.filter(isPresent)) scopes.push(found.filter(isPresent).map(subjectPathOf));
  if (subject.subjectKind === "ASSET") scopes.push([{ asset: subject }]);
  else if (subject.subjectKind !== "ORGANIZATION") scopes.push(catalog.membersOf(subject));
  return scopes;
}

/** The checks that every scope holds: alone, with their attribute or with their whole asset. */
async function withinAll({ assetSnapshots }: RequestLoaders, scopes: Scope[]): Promise<IssueQuery> {
  const byAsset = scopes.map((paths) => groupBy(paths, ({ asset }) => asset.no));
  if (!byAsset[0]) return {};
  const assets = [...byAsset[0].keys()].filter((no) => byAsset.every((scope) => scope.has(no)));
  const pathsIn = (no: number): Scope[] => byAsset.map((scope) => scope.get(no) ?? []);
  const partOf = assets.filter((no) => pathsIn(no).some((paths) => !paths.every(isWholeAsset)));
  if (partOf.length === 0) return { assets };
  const checks = await Promise.all(
    partOf.map(async (no) => {
      const { layout } = await assetSnapshots.of(no);
      const held = pathsIn(no).map((paths) => new Set(paths.flatMap((path) => checksIn(layout, path))));
      return layout.checks.filter((check) => held.every((checks) => checks.has(check)));
    }),
  );
  return { assets, partOf, checks: checks.flat().map(({ uid }) => uid) };
}

/** Removed assets too, since their issues are listed and show their owner. */
function ownedBy({ catalog }: RequestLoaders, owner: string, among: number[] | undefined): number[] {
  return (among ?? catalog.history.entries().map(({ no }) => no)).filter((no) => {
    const asset = catalog.asset(no);
    const own = asset && catalog.ownerOf(asset);
    return isPresent(own) && fold(own) === fold(owner);
  });
}
