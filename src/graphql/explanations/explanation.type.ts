import { Field, Float, ID, ObjectType } from "type-graphql";
import type { CauseKind } from "../../scoring/explain/causes.js";
import { AssetType } from "../assets/asset.type.js";
import { connectionType } from "../common/connection.type.js";
import { defineEnum } from "../common/define-enum.js";
import { about, type Maybe, optional, required } from "../common/options.js";
import { ScoreType } from "../scores/score.type.js";
import { ScoredType } from "../scores/scored.type.js";

@ObjectType(
  "ScorePart",
  about("A direct input of a score: a subject, or a step such as a measure, a layer or a category."),
)
export class ScorePartType {
  @Field(() => String, required("The name to show beneath its parent."))
  label!: string;

  @Field(() => ID, optional("The id of the subject that it scores, or null for a step that is none."))
  subjectId: Maybe<string>;

  @Field(() => ScoredType, optional("That subject, as it was at the score's time."))
  subject: Maybe<ScoredType>;

  @Field(() => Float, optional("Its own score, or null if it has none and so is left out."))
  value: Maybe<number>;

  @Field(() => Float, required("Its weight among its siblings. It is 1 for each input of a plain mean."))
  weight!: number;

  @Field(
    () => Float,
    required(
      "The points that it costs its parent. Those of all siblings add up to 100 minus the parent's value.",
    ),
  )
  pointsLost!: number;
}

@ObjectType(
  "ScoreLoss",
  about("One thing that costs a score points: a check, a signal, missing coverage, a profile or a cap."),
)
export class ScoreLossType {
  @Field(() => String, required("What it is and where, such as `not_null on orders.email`."))
  label!: string;

  @Field(() => ID, required("The id of the check, or of the attribute, asset or pipeline that it is about."))
  subjectId!: string;

  @Field(() => ScoredType, required("That subject, as it was at the score's time."))
  subject!: ScoredType;

  @Field(() => AssetType, optional("The asset that it lies in, or null for a pipeline's."))
  asset: Maybe<AssetType>;

  @Field(
    () => Float,
    required("The points that it costs. Those of all losses add up to 100 minus the score."),
  )
  points!: number;
}

const ScoreCauseKind = defineEnum<CauseKind>("ScoreCauseKind", "How one thing came to move a score.", {
  RESULT: "Its own score moved.",
  ADDED: "It counts only in the later score.",
  REMOVED: "It counts only in the earlier score, as when a check was retired or an asset left the group.",
  REWEIGHTED: "Its own score stayed, but its share of the whole changed.",
});

@ObjectType("ScoreCause", about("One thing that costs more or fewer points than it did."))
class ScoreCauseType {
  @Field(() => ScoreCauseKind, required("How it moved the score."))
  kind!: CauseKind;

  @Field(
    () => String,
    required(
      "What it is and where, such as `unique on orders.id`, then `(muted)` or `(mute ended)` if that is why.",
    ),
  )
  label!: string;

  @Field(() => ID, required("The id of the check, attribute, asset or pipeline concerned."))
  subjectId!: string;

  @Field(() => ScoredType, required("That subject, as it was when it last counted."))
  subject!: ScoredType;

  @Field(() => AssetType, optional("The asset concerned, or null for a pipeline."))
  asset: Maybe<AssetType>;

  @Field(() => Float, optional("Its own earlier score, or null if it did not count then."))
  before: Maybe<number>;

  @Field(() => Float, optional("Its own later score, or null if it no longer counts."))
  after: Maybe<number>;

  @Field(
    () => Float,
    required("The points gained through it, or lost if negative. Those of all causes add up to `delta`."),
  )
  points!: number;
}

@ObjectType("ScoreChange", about("The difference between two scores of one subject."))
export class ScoreChangeType {
  @Field(() => ScoreType, required("The earlier score, or for a what-if the real one."))
  from!: ScoreType;

  @Field(() => ScoreType, required("The later score, or for a what-if the supposed one."))
  to!: ScoreType;

  @Field(() => Float, optional("The later value minus the earlier, or null if either is missing."))
  delta: Maybe<number>;
}

export const ScorePartConnection = connectionType("ScorePart", "parts", () => ScorePartType);
export const ScoreLossConnection = connectionType("ScoreLoss", "losses", () => ScoreLossType);
export const ScoreCauseConnection = connectionType("ScoreCause", "causes", () => ScoreCauseType);
