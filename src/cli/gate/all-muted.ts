import { groupBy } from "../../model/collections.js";
import type { Client } from "../client.js";
import { gapsOfAssets } from "../gaps/fetch-gaps.js";
import { scoreClientOf } from "../score/score-client.js";
import type { Gap } from "../score/tree.js";
import type { Facts, Scored } from "./judge.js";

/** Those of `held` that have no score only because their checks are muted, which must not fail a gate. */
export async function allMutedAmong(client: Client, held: Scored[], facts: Facts): Promise<Scored[]> {
  const { whole, gaps, model, asOf } = facts;
  const unscored = held.filter(({ value, confidence }) => value === null && confidence?.value === 0);
  if (unscored.length === 0 || !gaps.totals.some(isMuted)) return [];
  if (unscored.includes(whole)) return areAllMuted(gaps.totals) ? unscored : [];

  const ids = unscored.map(({ id }) => id);
  const found = await gapsOfAssets(scoreClientOf(client, { model, asOf }), ids);
  const byAsset = groupBy(found, ({ asset }) => asset?.id);
  return unscored.filter(({ id }) => areAllMuted(byAsset.get(id) ?? []));
}

function isMuted({ kind }: Pick<Gap, "kind">): boolean {
  return kind === "MUTED";
}

/** A critical column with no check fails no gate beside a score either. */
function areAllMuted(gaps: Pick<Gap, "kind">[]): boolean {
  return gaps.some(isMuted) && gaps.every((gap) => isMuted(gap) || gap.kind === "UNCHECKED_ATTRIBUTE");
}
