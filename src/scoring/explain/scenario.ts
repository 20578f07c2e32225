import { layoutAt } from "../../model/catalog/layout.js";
import type { Timeline } from "../../model/catalog/timeline.js";
import { groupBy } from "../../model/collections.js";
import type { Result } from "../../model/facts.js";
import type { Asset, Attribute, Check } from "../../model/subjects.js";
import { usualScorer } from "../check-score.js";
import type { ScoringModel } from "../plan.js";
import { type ByNumber, type AssetSnapshot, effectiveResults } from "../asset-snapshot.js";

/** The run number of a result that is only supposed. */
export const NO_RUN = -1;

/** A what-if. It changes copies of snapshots on their way to a model, so any model can be asked, and nothing is stored. */
export class Scenario {
  private readonly assets: Set<number>;
  private readonly fixedByAsset: Map<number, Check[]>;
  private readonly weights: Map<string, number>;

  constructor(
    private readonly fixed: readonly Check[],
    private readonly weighed: readonly { subject: Attribute | Check; weight: number }[],
  ) {
    this.assets = new Set([...fixed, ...weighed.map(({ subject }) => subject)].map(({ asset }) => asset.no));
    this.fixedByAsset = groupBy(fixed, ({ asset }) => asset.no);
    this.weights = new Map(weighed.map(({ subject, weight }) => [subject.uid, weight]));
  }

  alsoFixing(checks: readonly Check[]): Scenario {
    return new Scenario([...this.fixed, ...checks], this.weighed);
  }

  touches({ no }: Asset): boolean {
    return this.assets.has(no);
  }

  apply(snapshot: AssetSnapshot, model: ScoringModel): AssetSnapshot {
    const { asset } = snapshot.layout;
    const fixed = this.fixedByAsset.get(asset.no) ?? [];
    const fixedNos = new Set(fixed.map(({ no }) => no));
    const cleared = <Item>(byCheck: ByNumber<Item>): ByNumber<Item> =>
      byCheck.map((items, no) => (fixedNos.has(no) ? [] : items));
    const results = [...snapshot.results];
    const passing = passingUnder(model, snapshot);
    for (const check of fixed) results[check.no] = passing(check);

    const { decay, periods } = snapshot;
    return {
      ...(this.weights.size > 0 ? this.withWeights(snapshot) : snapshot),
      results,
      decay: decay && { ...decay, worst: cleared(decay.worst), issues: cleared(decay.issues) },
      periods: periods && { ...periods, issues: cleared(periods.issues) },
    };
  }

  private withWeights(snapshot: AssetSnapshot): AssetSnapshot {
    const { asset } = snapshot.layout;
    const contents = {
      attributes: snapshot.contents.attributes.map((item, no) => this.reweighed(item, `${asset.uid}#${no}`)),
      checks: snapshot.contents.checks.map((item, no) => this.reweighed(item, `${asset.uid}@${no}`)),
    };
    return { ...snapshot, contents, layout: layoutAt(asset, contents, snapshot.at) };
  }

  private reweighed<Item extends { versions: Timeline<object> }>(item: Item, uid: string): Item {
    const weight = this.weights.get(uid);
    return weight === undefined
      ? item
      : { ...item, versions: item.versions.map((version) => ({ ...version, weight })) };
  }
}

const PASSED = {
  runNo: NO_RUN,
  outcome: "PASS",
  passRate: null,
  value: null,
  passed: null,
  failed: null,
  miscast: null,
  empty: null,
  ignored: null,
  unevaluable: null,
} as const;

/** A check without a score costs nothing and so stays as it is, except under a model that counts it as 0. */
function passingUnder(
  { countsMissingAsZero, scorersFor }: ScoringModel,
  snapshot: AssetSnapshot,
): (check: Check) => Result[] {
  if (countsMissingAsZero)
    return (check) => [
      { ...PASSED, assetNo: check.asset.no, checkNo: check.no, at: snapshot.at, segment: null },
    ];
  const scorerOf = scorersFor?.(snapshot);
  return (check) => {
    const score = scorerOf?.(check) ?? usualScorer(snapshot, check);
    return effectiveResults(snapshot, check, score)
      .filter((result) => score(result) !== null)
      .map((result) => ({ ...result, ...PASSED }));
  };
}
