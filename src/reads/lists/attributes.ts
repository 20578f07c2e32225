import { fold } from "../../model/ids.js";
import { type MaybePromise, andThen } from "../../model/maybe-promise.js";
import type { Attribute } from "../../model/subjects.js";
import type { ScoreArgs } from "../../rollup/score-options.js";
import type { RequestLoaders } from "../request-loaders.js";
import { byScore, type List, listOf, type Order } from "./list.js";

export type AttributeOrder = "POSITION" | "NAME" | "SCORE_ASC";

const ORDERS: Record<"POSITION" | "NAME", Order<Attribute>> = {
  POSITION: { name: "position", keyShape: ["number"], keyOf: ({ no }) => [no] },
  NAME: { name: "name", keyShape: ["string"], keyOf: ({ name }) => [fold(name)] },
};

/** `attributes` are those of one asset. */
export function listAttributes(
  loaders: RequestLoaders,
  attributes: Attribute[],
  orderBy: AttributeOrder,
  options: ScoreArgs,
): MaybePromise<List<Attribute>> {
  if (orderBy !== "SCORE_ASC") return listOf(attributes, ORDERS[orderBy]);
  return andThen(loaders.scores.ofAll(attributes, options), (scores) =>
    listOf(attributes, byScore(orderBy, scores)),
  );
}
