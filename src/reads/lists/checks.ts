import { checksIn } from "../../model/catalog/layout.js";
import { fold } from "../../model/ids.js";
import { all, type MaybePromise, andThen } from "../../model/maybe-promise.js";
import { type Asset, type Attribute, type Check, ORGANIZATION, subjectPathOf } from "../../model/subjects.js";
import type { CheckState, Dimension, Outcome } from "../../model/vocabulary.js";
import { latestOutcome, type AssetSnapshot } from "../../scoring/asset-snapshot.js";
import type { RequestLoaders } from "../request-loaders.js";
import { BY_ID, type List, listOf } from "./list.js";

export interface CheckFilter {
  key?: string | null;
  dimensions?: Dimension[] | null;
  states?: CheckState[] | null;
  outcomes?: Outcome[] | null;
  muted?: boolean | null;
  asOf?: Date | null;
}

/** The checks on or beneath the holders, as they were at the filter's time. */
export function listChecks(
  { assetSnapshots }: RequestLoaders,
  holders: (Asset | Attribute)[],
  filter: CheckFilter,
): MaybePromise<List<Check>> {
  const ofEach = holders.map(subjectPathOf).map((path) => {
    const { no } = path.asset;
    return andThen(
      filter.asOf ? assetSnapshots.at(no, filter.asOf.getTime()) : assetSnapshots.of(no),
      (assetSnapshot) =>
        checksIn(assetSnapshot.layout, path).filter((check) => meets(filter, check, assetSnapshot)),
    );
  });
  return andThen(all(ofEach), (checks) => listOf(checks.flat(), BY_ID));
}

export function listAllChecks(loaders: RequestLoaders, filter: CheckFilter): MaybePromise<List<Check>> {
  return listChecks(loaders, loaders.catalogAt(filter.asOf?.getTime()).assetsOf(ORGANIZATION), filter);
}

function meets(
  { key, dimensions, states, outcomes, muted }: CheckFilter,
  check: Check,
  assetSnapshot: AssetSnapshot,
): boolean {
  return (
    (key == null || fold(check.key) === fold(key)) &&
    (dimensions == null || dimensions.includes(check.dimension)) &&
    (states == null || states.includes(check.state)) &&
    (muted == null || muted === (check.mute !== null)) &&
    (outcomes == null || outcomes.some((outcome) => outcome === latestOutcome(assetSnapshot, check)))
  );
}
