import { fold } from "../../model/ids.js";
import { all, type MaybePromise, andThen } from "../../model/maybe-promise.js";
import { type Check, ORGANIZATION } from "../../model/subjects.js";
import type { CheckState, Dimension, Outcome } from "../../model/vocabulary.js";
import type { RequestLoaders } from "../request-loaders.js";
import { BY_ID, type List, listOf } from "./list.js";

export interface CheckFilter {
  key?: string | null;
  dimensions?: Dimension[] | null;
  states?: CheckState[] | null;
  outcomes?: Outcome[] | null;
}

export function listChecks(
  loaders: RequestLoaders,
  checks: Check[],
  filter: CheckFilter,
): MaybePromise<List<Check>> {
  const { key, dimensions, states, outcomes } = filter;
  const kept = checks.filter(
    (check) =>
      (key == null || fold(check.key) === fold(key)) &&
      (dimensions == null || dimensions.includes(check.dimension)) &&
      (states == null || states.includes(check.state)),
  );
  if (outcomes == null) return listOf(kept, BY_ID);

  const wanted = new Set<Outcome | null | undefined>(outcomes);
  return andThen(all(kept.map((check) => loaders.results.latestOutcomeOf(check))), (latest) =>
    listOf(
      kept.filter((_, index) => wanted.has(latest[index])),
      BY_ID,
    ),
  );
}

export function listAllChecks(loaders: RequestLoaders, filter: CheckFilter): MaybePromise<List<Check>> {
  const ofEachAsset = loaders.catalog.assetsOf(ORGANIZATION).map((asset) => loaders.subjects.checksOf(asset));
  return andThen(all(ofEachAsset), (checks) => listChecks(loaders, checks.flat(), filter));
}
