import { reachable, remember, required } from "../../model/collections.js";
import { type Asset, isInAsset, isWholeAsset, type Subject, type SubjectPath } from "../../model/subjects.js";
import type { Instant } from "../../model/time.js";
import type { AssetKind } from "../../model/vocabulary.js";
import { keyOf, type Pending, type Plan } from "../plan.js";
import type { SubjectPlanner } from "../subject-planner.js";
import { isLapsed, verificationOf } from "./gaps.js";

/** A verification in numbers, which is small enough to cache. */
export interface Tally {
  checks: number;
  current: number;
  gaps: number;
  lapsed: number;
  until: Instant;
}

/** One part of a weighted mean. */
export interface Share {
  path: SubjectPath;
  tally: Tally;
  weight: number;
}

const HOLDING_ROWS: readonly AssetKind[] = ["TABLE", "VIEW", "FILE", "STREAM"];

/** The places whose own checks make up a subject's confidence. There are none where it has no confidence. */
export function planShares(planner: SubjectPlanner, subject: Subject): Pending<Share[]> {
  const { plan } = planner;
  const scope = planner.scopeOf(subject);
  const [own] = scope;
  if (own && isInAsset(subject) && mayInherit(own)) return planInherited(plan, own.asset);
  return planMemberShares(plan, scope);
}

export function planMemberShares(plan: Plan, scope: readonly SubjectPath[]): Pending<Share[]> {
  const members = scope.map((path) => ({ path, tally: planTally(plan, path) }));
  return () =>
    members
      .map(({ path, tally }) => ({ path, tally: tally(), weight: 1 }))
      .filter(({ path, tally }) => tally.current + tally.gaps > 0 && !inherits(path, tally));
}

function planTally(plan: Plan, path: SubjectPath): Pending<Tally> {
  return plan.value<Tally>({
    asset: path.asset,
    key: `confidence${keyOf(path)}`,
    from: (snapshot) => {
      const { gaps, ...counts } = verificationOf(plan, snapshot, path);
      const lapsed = gaps.filter(({ kind }) => isLapsed(kind));
      return { ...counts, gaps: gaps.length, lapsed: lapsed.length };
    },
    until: ({ until }) => until,
  });
}

function mayInherit(path: SubjectPath): boolean {
  return isWholeAsset(path) && !path.asset.removed && !HOLDING_ROWS.includes(path.asset.kind);
}

function inherits(path: SubjectPath, { checks }: Tally): boolean {
  return checks === 0 && mayInherit(path);
}

/** An asset such as a dashboard, with no check of its own, splits its weight evenly over those directly upstream. */
function planInherited(plan: Plan, root: Asset): Pending<Share[]> {
  const upstreamOf = (asset: Asset): Asset[] => (mayInherit({ asset }) ? plan.catalog.upstreamOf(asset) : []);
  const tallies = new Map(
    [...reachable([root], upstreamOf)].map((asset) => [asset, planTally(plan, { asset })]),
  );
  const tallyOf = (asset: Asset): Tally => required(tallies.get(asset), `a planned tally for ${asset.id}`)();
  const sourcesOf = (asset: Asset): Asset[] => (inherits({ asset }, tallyOf(asset)) ? upstreamOf(asset) : []);

  return () => {
    const order = downstreamFirst(root, sourcesOf);
    const done = new Set<Asset>();
    const weights = new Map([[root, 1]]);
    return order.flatMap((asset) => {
      done.add(asset);
      const weight = remember(weights, asset, () => 0);
      // An edge back to an asset that is done closes a cycle, and verifies nothing.
      const sources = sourcesOf(asset).filter((source) => !done.has(source));
      for (const source of sources) weights.set(source, (weights.get(source) ?? 0) + weight / sources.length);
      return sources.length > 0 ? [] : [{ path: { asset }, tally: tallyOf(asset), weight }];
    });
  };
}

/** A topological order, found without recursion since lineage can be a long chain. */
function downstreamFirst(root: Asset, sourcesOf: (asset: Asset) => Asset[]): Asset[] {
  const seen = new Set([root]);
  const open = [{ asset: root, waiting: sourcesOf(root) }];
  const order: Asset[] = [];
  for (let top = open.at(-1); top; top = open.at(-1)) {
    const next = top.waiting.pop();
    if (!next) {
      order.push(top.asset);
      open.pop();
    } else if (!seen.has(next)) {
      seen.add(next);
      open.push({ asset: next, waiting: sourcesOf(next) });
    }
  }
  return order.reverse();
}
