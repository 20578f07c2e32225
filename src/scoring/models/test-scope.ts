import type { Estate } from "../../model/catalog/estate.js";
import { checksIn } from "../../model/catalog/layout.js";
import { distinct, reachable, remember, required } from "../../model/collections.js";
import type { Period } from "../../model/periods.js";
import { type Asset, type Check, type Collection, isWholeAsset, type Spot } from "../../model/subjects.js";
import { DISMISSED } from "../../model/vocabulary.js";
import { countsIn, keyOf, type Plan, type Portion } from "../plan.js";
import type { Sheet, Window } from "../sheet.js";

/** A check's record in each of some periods. */
export interface TestRecord {
  check: Check;
  ran: boolean[];
  hadIssue: boolean[];
}

/** Which of one asset's checks are in scope: those in its spots, and those that also read one of these assets. */
interface Share {
  spots: Spot[];
  reads: Set<number>;
}

/** A data product's scope, and no other group's, takes in everything upstream. */
export function testScopeOf(estate: Estate, collection: Collection): readonly Spot[] {
  return collection.subjectKind === "DATA_PRODUCT"
    ? withUpstream(estate, estate.assetsOf(collection)).map((asset) => ({ asset }))
    : estate.membersOf(collection);
}

export function withUpstream(estate: Estate, assets: Asset[]): Asset[] {
  return [...reachable(assets, (asset) => estate.upstreamOf(asset))];
}

/** One portion for each asset that may hold a check in scope, so that each check is met once. */
export function testPortions<Value>(
  plan: Plan,
  scope: readonly Spot[],
  periods: readonly Period[],
  reading: { name: string; from: (records: TestRecord[], sheet: Sheet) => Value },
): Portion<Value>[] {
  const window: Window = { kind: "periods", starts: periods.map(({ start }) => start) };
  const counts = countsIn(plan);
  return [...sharesOf(plan.estate, scope)].map(([asset, { spots, reads }]) => ({
    asset,
    key: `${reading.name} ${spots.map((spot) => keyOf(spot) || "all").join()} ${[...reads].join()}`,
    window,
    from: (sheet) => {
      const checks = checksOf(sheet, { spots, reads }).filter(counts);
      return reading.from(
        checks.map((check) => recordOf(sheet, check, periods)),
        sheet,
      );
    },
  }));
}

function sharesOf(estate: Estate, scope: readonly Spot[]): Map<Asset, Share> {
  const shares = new Map<number, [Asset, Share]>();
  const shareOf = (asset: Asset): Share =>
    remember(shares, asset.no, (): [Asset, Share] => [asset, { spots: [], reads: new Set() }])[1];
  for (const spot of scope) shareOf(spot.asset).spots.push(spot);
  for (const { asset } of scope.filter(isWholeAsset)) {
    for (const reader of estate.readersOf(asset)) {
      const share = shareOf(reader);
      if (!share.spots.some(isWholeAsset)) share.reads.add(asset.no);
    }
  }
  return new Map(shares.values());
}

function checksOf({ layout }: Sheet, { spots, reads }: Share): Check[] {
  if (spots.some(isWholeAsset)) return layout.checks;
  return distinct([
    ...spots.flatMap((spot) => checksIn(layout, spot)),
    ...layout.checks.filter(({ alsoChecks }) => alsoChecks.some((no) => reads.has(no))),
  ]);
}

function recordOf(sheet: Sheet, check: Check, periods: readonly Period[]): TestRecord {
  const facts = required(sheet.periods, "the facts of the periods");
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
