import { Field, Int, ObjectType } from "type-graphql";
import { ScoreModel } from "../common/enums.js";
import { about, required } from "../common/options.js";
import { QualityDiffAssetType, QualityDiffCheckType, QualityDiffDownstreamType } from "./item.type.js";
import { QualityDiffScoreType, QualityDiffSubjectType } from "./score.type.js";

@ObjectType(
  "QualityDiff",
  about(
    "What some runs would change. It covers the assets that they touch: those with a result, those added or removed, and those with a check that is added, removed or edited. Lists are in order of id.",
  ),
)
export class QualityDiffType {
  @Field(() => ScoreModel, required("The model that computed the scores."))
  model!: ScoreModel;

  @Field(
    () => Int,
    required("How many checks have a result in the runs that is not SKIPPED. A dbt build of a model is one."),
  )
  checksRun!: number;

  @Field(() => QualityDiffScoreType, required("The mean of the touched assets, as production stands."))
  before!: QualityDiffScoreType;

  @Field(() => QualityDiffScoreType, required("The mean of the touched assets, with the runs."))
  after!: QualityDiffScoreType;

  @Field(() => [QualityDiffSubjectType], required("The touched assets."))
  assets!: QualityDiffSubjectType[];

  @Field(
    () => [QualityDiffSubjectType],
    required("The domains that hold one of them on either side, each scored whole."),
  )
  domains!: QualityDiffSubjectType[];

  @Field(
    () => [QualityDiffCheckType],
    required(
      "Checks with a FAIL, WARN or ERROR that production does not have. A WARN where there was a FAIL is not new.",
    ),
  )
  newFailures!: QualityDiffCheckType[];

  @Field(() => [QualityDiffCheckType], required("Checks that were failing, and pass with no edit."))
  fixed!: QualityDiffCheckType[];

  @Field(
    () => [QualityDiffCheckType],
    required("Checks that were failing, and fail again, were skipped or did not run."),
  )
  stillFailing!: QualityDiffCheckType[];

  @Field(
    () => [QualityDiffCheckType],
    required("Checks that the runs retire, those of a removed asset included."),
  )
  removedChecks!: QualityDiffCheckType[];

  @Field(
    () => [QualityDiffCheckType],
    required("Checks that were edited or weakened. One that does not pass can be in a list of failures too."),
  )
  editedChecks!: QualityDiffCheckType[];

  @Field(
    () => [QualityDiffAssetType],
    required("New assets with no check beyond their build, other than dashboards and reports."),
  )
  uncheckedAssets!: QualityDiffAssetType[];

  @Field(() => [QualityDiffDownstreamType], required("The assets downstream of a new failure, however far."))
  downstream!: QualityDiffDownstreamType[];
}
