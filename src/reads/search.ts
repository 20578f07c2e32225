import type { CatalogAsOf } from "../model/catalog/catalog-as-of.js";
import { layoutAt } from "../model/catalog/layout.js";
import { compare } from "../model/collections.js";
import { encodePart, fold } from "../model/ids.js";
import { ORGANIZATION, type Subject } from "../model/subjects.js";
import { GROUP_KINDS, type SubjectKind } from "../model/vocabulary.js";
import { streamCandidates } from "../store/queries/search.js";
import type { Sql } from "../store/sql.js";

export interface SearchQuery {
  text: string;
  kinds: readonly SubjectKind[];
  limit: number;
}

const [EXACT, PREFIX, ELSEWHERE] = [0, 1, 2];
const DEPTHS: Partial<Record<SubjectKind, number>> = { ATTRIBUTE: 1, CHECK: 2 };
/** How many matches may pile up beyond the limit before the worst are dropped. */
const SLACK = 1000;

interface Match {
  subject: Subject;
  rank: number;
  depth: number;
  key: string;
}

/** The best matches, in one statement at most. Assets pass through one at a time, and only the best are kept. */
export async function search(
  sql: Sql,
  catalog: CatalogAsOf,
  { text, kinds, limit }: SearchQuery,
): Promise<Subject[]> {
  const wanted = fold(text.trim());
  if (wanted === "" || limit === 0) return [];
  const wantedKinds = new Set(kinds);
  let matches: Match[] = [];
  const consider = (subject: Subject): void => {
    const rank = wantedKinds.has(subject.subjectKind) ? rankOf(subject, wanted, catalog) : undefined;
    if (rank === undefined) return;
    matches.push({ subject, rank, depth: DEPTHS[subject.subjectKind] ?? 0, key: fold(subject.id) });
    if (matches.length > limit + SLACK) matches = best(matches, limit);
  };

  const groups = GROUP_KINDS.flatMap((kind) => catalog.groups(kind));
  [ORGANIZATION, ...groups, ...catalog.assetsOf(ORGANIZATION), ...catalog.pipelines()].forEach(consider);
  if (wantedKinds.has("ATTRIBUTE") || wantedKinds.has("CHECK")) {
    await streamCandidates(sql, wanted, ({ no, contents }) => {
      const asset = catalog.asset(no);
      if (!asset || asset.removed) return;
      const { attributes, checks } = layoutAt(asset, contents, catalog.at);
      attributes.flatMap((attribute) => [attribute, ...attribute.keys]).forEach(consider);
      checks.filter(({ state }) => state !== "RETIRED").forEach(consider);
    });
  }
  return best(matches, limit).map(({ subject }) => subject);
}

function best(matches: Match[], limit: number): Match[] {
  const order = (a: Match, b: Match): number =>
    a.rank - b.rank ||
    a.depth - b.depth ||
    compare(a.key, b.key) ||
    compare(a.subject.subjectKind, b.subject.subjectKind);
  return matches.sort(order).slice(0, limit);
}

function rankOf(subject: Subject, wanted: string, catalog: CatalogAsOf): number | undefined {
  const id = fold(subject.id);
  const names = [subject.name, ...otherNamesOf(subject, catalog)].map(fold);
  // The ids of attributes and checks start with their asset's, so matching that part would crowd out other matches.
  const isOnlyAsset = "asset" in subject && fold(encodePart(subject.asset.id)).startsWith(wanted);
  const own = isOnlyAsset ? names : [id, ...names];
  if (own.includes(wanted)) return EXACT;
  if (own.some((name) => name.startsWith(wanted))) return PREFIX;
  return [id, ...names].some((name) => name.includes(wanted)) ? ELSEWHERE : undefined;
}

function otherNamesOf(subject: Subject, { history }: CatalogAsOf): string[] {
  switch (subject.subjectKind) {
    case "ASSET":
    case "PIPELINE":
      return history.aliasesOf(subject.no);
    case "ATTRIBUTE":
      return history.aliasesOf(subject.asset.no, subject.no);
    case "CHECK":
      return [subject.key];
    default:
      return [];
  }
}
