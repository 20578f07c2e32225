import type { Outcome } from "../../model/vocabulary.js";
import { reaches } from "../../scoring/bands.js";
import type { Client } from "../client.js";
import { causesOf, describeBuilds, describeGap } from "../gaps/causes.js";
import type { GapSummary } from "../gaps/fetch-gaps.js";
import { type AssetFilter, type GatedCheckFragment, GateScoresDocument } from "../generated/operations.js";
import { describeMuted, type MutedFailure } from "../score/muted.js";
import { allPages } from "../score/pages.js";
import type { PinnedOptions, ScoreClient } from "../score/score-client.js";
import { nodeOf, type ScoreNode, worstFirst } from "../score/tree.js";
import { count, firstFew } from "../wording.js";
import { allMutedAmong } from "./all-muted.js";
import type { Failure, Gate, Verdict } from "./verdict.js";

export type Scored = Pick<ScoreNode, "id" | "value" | "confidence">;

export interface GatedOutcome {
  check: GatedCheckFragment;
  outcome: Outcome | null;
}

/** What a scope holds. It may leave out what the gate does not ask about. */
export interface Facts extends PinnedOptions {
  whole: Scored;
  isPipeline: boolean;
  gaps: GapSummary;
  muted: MutedFailure[];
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
  const facts = await scope(client, gate);
  const { model, asOf, whole, scored, assets, gatedOutcomes, idle, muted } = facts;
  const held = gate.each && assets.length > 0 ? worstFirst(assets) : [whole];
  const allMuted = await allMutedAmong(client, held, facts);
  const failures = [
    ...idle.map((id): Failure => ({ reason: "NOTHING_RAN", id })),
    ...held.flatMap((one) => [
      ...(allMuted.includes(one) ? [] : scoreFailures(one, gate)),
      ...confidenceFailures(one, gate, facts),
    ]),
    ...outcomeFailures(gatedOutcomes, gate),
  ];
  const passed = failures.length === 0;
  return {
    passed,
    ...gate,
    scored,
    model,
    value: whole.value,
    confidence: whole.confidence && { value: whole.confidence.value, low: whole.confidence.low },
    causes: causesOf(facts.gaps, asOf),
    failures,
    warnings: [
      ...(muted.length > 0
        ? [`${describeMuted(muted.length)} (${firstFew(muted.map(({ id }) => id))})`]
        : []),
      ...(allMuted.length > 0
        ? [`no score to judge, as all checks are muted (${firstFew(allMuted.map(({ id }) => id))})`]
        : []),
      ...(passed ? unverifiedPass(held, facts, gate) : []),
      ...(facts.isPipeline && gate.minConfidence !== null
        ? ["--min-confidence does not apply to a pipeline, whose own score covers silence"]
        : []),
    ],
  };
}

function unverifiedPass(held: Scored[], { whole, gaps }: Facts, { minConfidence }: Gate): string[] {
  const low = held.filter(({ confidence }) => confidence?.low);
  if (low.length === 0) return describeBuilds(gaps);
  const what = low.includes(whole)
    ? "an unverified score"
    : `${count(low.length, "unverified score")} (${firstFew(low.map(({ id }) => id))})`;
  return [
    `the gate passed ${what}; ${minConfidence === null ? "add" : "raise"} --min-confidence to stop that`,
  ];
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

function confidenceFailures(
  one: Scored,
  { minConfidence }: Gate,
  { whole, isPipeline, asOf }: Facts,
): Failure[] {
  const { id, confidence } = one;
  if (minConfidence === null || isPipeline) return [];
  if (!confidence) return [{ reason: "NO_CONFIDENCE", id }];
  if (reaches(confidence.value, minConfidence)) return [];
  // The verdict gives all the causes of the whole.
  const gap = one === whole ? null : confidence.largestGap;
  return [
    {
      reason: "CONFIDENCE_UNDER",
      id,
      value: confidence.value,
      largestGap: gap ? describeGap(gap, asOf) : undefined,
    },
  ];
}

/** A check is named once for an outcome, however many of its segments or runs had it. */
function outcomeFailures(gatedOutcomes: GatedOutcome[], { failOn }: Gate): Failure[] {
  const failures = new Map<string, Failure>();
  for (const { check, outcome } of gatedOutcomes) {
    if (check.state !== "ACTIVE" || check.mute || check.role === "INFORMATIONAL") continue;
    if (outcome && failOn.includes(outcome)) {
      failures.set(`${outcome} ${check.id}`, { reason: "OUTCOME", id: check.id, outcome });
    }
  }
  return [...failures.values()];
}
