import type { Outcome, ScoreModel } from "../../model/vocabulary.js";
import { reaches } from "../../scoring/bands.js";
import type { Client } from "../client.js";
import { type AssetFilter, type GatedCheckFragment, GateScoresDocument } from "../generated/operations.js";
import { allPages } from "../score/pages.js";
import type { ScoreClient } from "../score/score-client.js";
import { nodeOf, worstFirst } from "../score/tree.js";
import type { Failure, Gate, Verdict } from "./verdict.js";

interface Scored {
  id: string;
  value: number | null;
}

export interface GatedOutcome {
  check: GatedCheckFragment;
  outcome: Outcome | null;
}

/** What a scope holds. It may leave out what the gate does not ask about. */
export interface Facts {
  model: ScoreModel;
  whole: Scored;
  /** Says what `whole` is. */
  scored: string;
  assets: Scored[];
  gatedOutcomes: GatedOutcome[];
  /** The names of the inputs in which nothing ran. */
  idle: string[];
}

/** What a gate looks at: a subject, or some runs. */
export type Scope = (client: Client, gate: Gate) => Promise<Facts>;

export async function judge(client: Client, scope: Scope, gate: Gate): Promise<Verdict> {
  const { model, whole, scored, assets, gatedOutcomes, idle } = await scope(client, gate);
  const held = gate.each && assets.length > 0 ? worstFirst(assets) : [whole];
  const failures = [
    ...idle.map((id): Failure => ({ reason: "NOTHING_RAN", id })),
    ...held.flatMap((one) => scoreFailures(one, gate)),
    ...outcomeFailures(gatedOutcomes, gate),
  ];
  return { passed: failures.length === 0, ...gate, scored, model, value: whole.value, failures };
}

export async function scoresOf(scoreClient: ScoreClient, filter: AssetFilter): Promise<Scored[]> {
  const assets = await allPages(
    async (after) => (await scoreClient.read(GateScoresDocument, { filter, after })).assets,
  );
  return assets.map((asset) => nodeOf(asset));
}

function scoreFailures({ id, value }: Scored, { failUnder }: Gate): Failure[] {
  if (value === null) return [{ reason: "NO_SCORE", id }];
  return failUnder === null || reaches(value, failUnder) ? [] : [{ reason: "SCORE_UNDER", id, value }];
}

/** A check is named once for an outcome, however many of its segments or runs had it. */
function outcomeFailures(gatedOutcomes: GatedOutcome[], { failOn }: Gate): Failure[] {
  const failures = new Map<string, Failure>();
  for (const { check, outcome } of gatedOutcomes) {
    if (check.state !== "ACTIVE" || check.role === "INFORMATIONAL") continue;
    if (outcome && failOn.includes(outcome)) {
      failures.set(`${outcome} ${check.id}`, { reason: "OUTCOME", id: check.id, outcome });
    }
  }
  return [...failures.values()];
}
