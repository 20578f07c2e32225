import type { CatalogAsOf } from "../../model/catalog/catalog-as-of.js";
import { checksIn } from "../../model/catalog/layout.js";
import { distinct, reachable, remember, required } from "../../model/collections.js";
import type { Period } from "../../model/periods.js";
import {
  type Asset,
  type Check,
  type Collection,
  isWholeAsset,
  type SubjectPath,
} from "../../model/subjects.js";
import { DISMISSED } from "../../model/vocabulary.js";
import { countsIn, keyOf, type Plan, type AssetPartial } from "../plan.js";
import type { AssetSnapshot, Window } from "../asset-snapshot.js";

/** A check's record in each of some periods. */
export interface TestRecord {
  check: Check;
  ran: boolean[];
  hadIssue: boolean[];
}

/** Which of one asset's checks are in scope: those in its paths, and those that also read one of these assets. */
interface Share {
  paths: SubjectPath[];
  reads: Set<number>;
}

/** A data product's scope, and no other group's, takes in everything upstream. */
export function testScopeOf(catalog: CatalogAsOf, collection: Collection): readonly SubjectPath[] {
  return collection.subjectKind === "DATA_PRODUCT"
    ? withUpstream(catalog, catalog.assetsOf(collection)).map((asset) => ({ asset }))
    : catalog.membersOf(collection);
}

export function withUpstream(catalog: CatalogAsOf, assets: Asset[]): Asset[] {
  return [...reachable(assets, (asset) => catalog.upstreamOf(asset))];
}

/** One partial for each asset that may hold a check in scope, so that each check is met once. */
export function testPartials<Value>(
  plan: Plan,
  scope: readonly SubjectPath[],
  periods: readonly Period[],
  summary: { name: string; from: (records: TestRecord[], snapshot: AssetSnapshot) => Value },
): AssetPartial<Value>[] {
  const window: Window = { kind: "periods", starts: periods.map(({ start }) => start) };
  const counts = countsIn(plan);
  return [...sharesOf(plan.catalog, scope)].map(([asset, { paths, reads }]) => ({
    asset,
    key: `${summary.name} ${paths.map((path) => keyOf(path) || "all").join()} ${[...reads].join()}`,
    window,
    from: (snapshot) => {
      const checks = checksOf(snapshot, { paths, reads }).filter(counts);
      return summary.from(
        checks.map((check) => recordOf(snapshot, check, periods)),
        snapshot,
      );
    },
  }));
}

function sharesOf(catalog: CatalogAsOf, scope: readonly SubjectPath[]): Map<Asset, Share> {
  const shares = new Map<number, [Asset, Share]>();
  const shareOf = (asset: Asset): Share =>
    remember(shares, asset.no, (): [Asset, Share] => [asset, { paths: [], reads: new Set() }])[1];
  for (const path of scope) shareOf(path.asset).paths.push(path);
  for (const { asset } of scope.filter(isWholeAsset)) {
    for (const reader of catalog.readersOf(asset)) {
      const share = shareOf(reader);
      if (!share.paths.some(isWholeAsset)) share.reads.add(asset.no);
    }
  }
  return new Map(shares.values());
}

function checksOf({ layout }: AssetSnapshot, { paths, reads }: Share): Check[] {
  if (paths.some(isWholeAsset)) return layout.checks;
  return distinct([
    ...paths.flatMap((path) => checksIn(layout, path)),
    ...layout.checks.filter(({ alsoChecks }) => alsoChecks.some((no) => reads.has(no))),
  ]);
}

function recordOf(snapshot: AssetSnapshot, check: Check, periods: readonly Period[]): TestRecord {
  const facts = required(snapshot.periods, "the facts of the periods");
  const ranAt = facts.ranAt[check.no] ?? [];
  const issues = (facts.issues[check.no] ?? []).filter(({ status }) => !DISMISSED.includes(status));
  return {
    check,
    ran: periods.map(({ start, end }) => ranAt.some((at) => start <= at && at < end)),
    // The moment at which an issue closes still belongs to it here.
    hadIssue: periods.map(({ start, end }) =>
      issues.some(({ openedAt, closedAt }) => openedAt < end && (closedAt ?? Infinity) >= start),
    ),
  };
}
