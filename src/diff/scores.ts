import { isPresent, sum } from "../model/collections.js";
import type { Asset, Group } from "../model/subjects.js";
import type { ScoreModel } from "../model/vocabulary.js";
import { largestGap } from "../reads/gaps.js";
import type { RequestLoaders } from "../reads/request-loaders.js";
import { Evaluation } from "../rollup/evaluation.js";
import { bandOf } from "../scoring/bands.js";
import { confidenceOf, planGaps } from "../scoring/confidence/confidence.js";
import { planMemberShares, planShares } from "../scoring/confidence/shares.js";
import { MODELS } from "../scoring/models/index.js";
import { readAll } from "../scoring/plan.js";
import type { DiffScore } from "./quality-diff.js";

export const NO_SCORE: DiffScore = { value: null, band: null, confidence: null };

interface Scores {
  /** The mean of the assets. */
  whole: DiffScore;
  /** By entry number, for those that exist in this state. */
  byNo: Map<number, DiffScore>;
}

/** Scores some assets and groups, given by number, in one of the two states. */
export async function scoresOf(
  loaders: RequestLoaders,
  numbers: number[],
  model: ScoreModel,
): Promise<Scores> {
  const { catalog, snapshot } = loaders;
  const subjects = numbers
    .flatMap((no): Asset | Group | [] => catalog.asset(no) ?? catalog.group(no) ?? [])
    .filter(({ removed }) => !removed);
  const assets = subjects.filter((subject) => subject.subjectKind === "ASSET");
  const options = loaders.scores.optionsOf({ model });

  const scores = await loaders.scores.ofAll(subjects, options);
  const shares = await loaders.scores.evaluate(options, (planner) => {
    const pending = subjects.map((subject) => planShares(planner, subject));
    pending.push(
      planMemberShares(
        planner.plan,
        assets.map((asset) => ({ asset })),
      ),
    );
    return () => readAll(pending);
  });
  const { value: gaps } = await new Evaluation(snapshot, options, { keepsSteps: true }).run(({ plan }) => {
    const pending = shares.map((own) => planGaps(plan, own));
    return () => readAll(pending);
  });
  const confidences = shares.map((own, index): DiffScore["confidence"] => {
    const confidence = confidenceOf(own, catalog.settings);
    return confidence && { ...confidence, largestGap: largestGap(catalog, gaps[index] ?? []) };
  });

  const values = scores
    .filter(({ subject }) => subject.subjectKind === "ASSET")
    .map(({ value }) => value)
    .filter(isPresent);
  const mean = values.length > 0 ? sum(values, (value) => value) / values.length : null;
  return {
    whole: {
      value: mean,
      band: mean === null ? null : (MODELS[model].bandOf?.(mean) ?? bandOf(mean, catalog.settings)),
      confidence: confidences.at(-1) ?? null,
    },
    byNo: new Map(
      subjects.map(({ no }, index) => {
        const { value, band } = scores[index] ?? NO_SCORE;
        return [no, { value, band, confidence: confidences[index] ?? null }];
      }),
    ),
  };
}
