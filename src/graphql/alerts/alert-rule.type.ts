import { Field, Float, ID, InputType, ObjectType } from "type-graphql";
import { DEFAULT_SIGNAL_THRESHOLD } from "../../model/catalog/alert-rule.js";
import type * as vocabulary from "../../model/vocabulary.js";
import { defineEnum } from "../common/define-enum.js";
import { ScoreModel, SubjectKind } from "../common/enums.js";
import { about, type Maybe, optional, required } from "../common/options.js";
import { SubjectRefInput } from "../common/subject-ref.js";

export type AlertCondition = vocabulary.AlertCondition;
export const AlertCondition = defineEnum<AlertCondition>("AlertCondition", "What an alert rule looks for.", {
  SCORE_BELOW: "The score is under `threshold`. A subject with no score is not.",
  SCORE_DROP: "The score is more than `threshold` points under that of 24 hours before.",
  ISSUE_OPENED:
    "A check beneath the subject, in any role, has an open issue that is not dismissed. Each issue has its own alert.",
  PIPELINE_SIGNAL:
    "An ACTIVE signal of the pipeline scores under `threshold`. On the organization it watches each pipeline.",
  VALUE_ANOMALY:
    "A monitored check beneath the subject, with more than 5 earlier values, has a latest `value` further from the median of the last 30 than both 3 × 1.4826 × their median absolute deviation and 10% of that median.",
  CONFIDENCE_BELOW:
    "The score's confidence is under `threshold` or, without one, is `low`. It needs no new result to fire.",
  TARGET_MISSED:
    "The subject has a target that is not met: its score is missing or under it, or its confidence is low.",
});

const CONDITION = "What the rule looks for.";
const EACH_ASSET = "True watches each asset of a group, or of the organization, on its own.";

@InputType("AlertRuleInput", about("An alert rule to create or change, found by its id."))
export class AlertRuleInput {
  @Field(() => ID, required("Your name for the rule. Its alerts and messages carry it."))
  id!: string;

  @Field(() => AlertCondition, required(CONDITION))
  condition!: AlertCondition;

  @Field(() => SubjectRefInput, required("What to watch. If it is not known yet, the rule waits for it."))
  subject!: SubjectRefInput;

  @Field(() => Boolean, optional(EACH_ASSET))
  eachAsset: Maybe<boolean>;

  @Field(
    () => ScoreModel,
    optional(
      "For the conditions on a score, its confidence or its target. By default, the `defaultModel` setting.",
    ),
  )
  model: Maybe<ScoreModel>;

  @Field(
    () => Float,
    optional(
      `From 0 to 100. SCORE_BELOW and SCORE_DROP need one, CONFIDENCE_BELOW may have one, and for PIPELINE_SIGNAL it is ${DEFAULT_SIGNAL_THRESHOLD} by default.`,
    ),
  )
  threshold: Maybe<number>;

  @Field(
    () => String,
    optional(
      "A name in the server's `ASSAY_CHANNELS`, never an address. Without one, alerts are only listed.",
    ),
  )
  channel: Maybe<string>;

  @Field(() => Boolean, optional("True ends the rule and resolves its alerts."))
  removed: Maybe<boolean>;
}

@ObjectType("AlertRuleSubject", about("What a rule names as its subject, which need not exist yet."))
class AlertRuleSubjectType {
  @Field(() => SubjectKind, required("The subject's kind."))
  kind!: SubjectKind;

  @Field(() => ID, required("The subject's id or alias, as the rule gave it."))
  id!: string;
}

@ObjectType(
  "AlertRule",
  about("Raises an alert when its condition begins to hold, and resolves it when that ends."),
)
export class AlertRuleType {
  @Field(() => ID, required("The id under which it was declared."))
  id!: string;

  @Field(() => AlertCondition, required(CONDITION))
  condition!: AlertCondition;

  @Field(() => AlertRuleSubjectType, required("What it watches."))
  subject!: AlertRuleSubjectType;

  @Field(() => Boolean, required(EACH_ASSET))
  eachAsset!: boolean;

  @Field(() => ScoreModel, optional("The model of the score that it judges, or null if it judges none."))
  model: Maybe<ScoreModel>;

  @Field(() => Float, optional("The limit of its condition, or null if the condition has none."))
  threshold: Maybe<number>;

  @Field(() => String, optional("The name of the channel that gets its messages, if it has one."))
  channel: Maybe<string>;
}
