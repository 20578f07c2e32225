import { InputError, type Problem } from "../model/errors.js";
import { weight as weightSchema } from "../model/input/fields.js";
import { all, andThen, type MaybePromise } from "../model/maybe-promise.js";
import type { Attribute, Check, Subject, SubjectRef } from "../model/subjects.js";
import type { Instant } from "../model/time.js";
import type { ScoreModel } from "../model/vocabulary.js";
import { Scenario } from "../scoring/explain/scenario.js";
import type { ScoreArgs } from "../rollup/score-options.js";
import type { Score } from "../rollup/score-loader.js";
import type { RequestLoaders } from "./request-loaders.js";

export interface ScoreChange {
  from: Score;
  to: Score;
  delta: number | null;
}

export interface WhatIf {
  subject: SubjectRef;
  model?: ScoreModel | null;
  fixChecks?: string[] | null;
  weights?: { subject: SubjectRef; weight: number }[] | null;
}

/** Both sides use one model: by default, that which is the default at the later time. */
export function changeOver(
  loaders: RequestLoaders,
  subject: Subject,
  times: { from: Instant; to?: Instant | null; model?: ScoreModel | null },
): MaybePromise<ScoreChange> {
  const to = loaders.scores.optionsOf({ model: times.model, asOf: times.to });
  if (times.from > to.asOf)
    throw InputError.at("from", "must not be later than `to`, which is now by default");
  return changeBetween(loaders, subject, { ...to, asOf: times.from }, to);
}

export async function changeIf(loaders: RequestLoaders, question: WhatIf): Promise<ScoreChange | undefined> {
  const [subject, scenario] = await Promise.all([
    loaders.subjects.find(question.subject),
    scenarioOf(loaders, question),
  ]);
  const { model } = question;
  return subject && changeBetween(loaders, subject, { model }, { model, scenario });
}

function changeBetween(
  loaders: RequestLoaders,
  subject: Subject,
  ...sides: [ScoreArgs, ScoreArgs]
): MaybePromise<ScoreChange> {
  return andThen(all(sides.map((side) => loaders.scores.of(subject, side))), (scores) => {
    const [from, to] = scores as [Score, Score];
    return { from, to, delta: from.value === null || to.value === null ? null : to.value - from.value };
  });
}

async function scenarioOf({ subjects }: RequestLoaders, { fixChecks, weights }: WhatIf): Promise<Scenario> {
  const [checks, weighed] = await Promise.all([
    all((fixChecks ?? []).map((id) => subjects.check(id))),
    all((weights ?? []).map(({ subject }) => subjects.find(subject))),
  ]);
  const problems: Problem[] = [];
  const refuse = (path: string, message: string): [] => (problems.push({ path, message }), []);

  const fixed = checks.flatMap(
    (check, index): Check | [] =>
      check ?? refuse(`fixChecks[${index}]`, "names no check; a loss's subjectId does"),
  );
  const reweighed = (weights ?? []).flatMap(
    ({ weight }, index): { subject: Attribute | Check; weight: number } | [] => {
      const subject = weighed[index];
      const fault = weightSchema.safeParse(weight).error?.issues[0];
      if (fault) return refuse(`weights[${index}].weight`, fault.message);
      return subject?.subjectKind === "CHECK" || subject?.subjectKind === "ATTRIBUTE"
        ? { subject, weight }
        : refuse(
            `weights[${index}].subject`,
            "must name a check or an attribute, as only they have a weight",
          );
    },
  );
  if (problems.length > 0) throw new InputError(problems);
  return new Scenario(fixed, reweighed);
}
