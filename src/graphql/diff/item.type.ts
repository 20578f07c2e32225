import { Field, Float, ID, Int, ObjectType } from "type-graphql";
import { MAX_FAILURES_NAMED } from "../../diff/lists.js";
import type { Outcome } from "../../model/vocabulary.js";
import { AssetKind, CheckOutcome, CheckRole, CheckState } from "../common/enums.js";
import { about, type Maybe, optional, required } from "../common/options.js";
import { SafeInt } from "../common/scalars.js";

@ObjectType(
  "QualityDiffEdit",
  about("A change that could make a check pass, or count for less, on the same data."),
)
class QualityDiffEditType {
  @Field(
    () => String,
    required(
      "`definition` for another fingerprint; `threshold`, `weight`, `attribute weight`, `role` or `state`; or a dbt setting, such as `severity`, `error_if`, `where` or the `checksum` of a test's file.",
    ),
  )
  field!: string;

  @Field(() => String, optional("The value in production, or null if it has none to show."))
  before: Maybe<string>;

  @Field(() => String, optional("The value with the runs, or null if it has none to show."))
  after: Maybe<string>;
}

@ObjectType("QualityDiffCheck", about("A check that a diff has something to say about."))
export class QualityDiffCheckType {
  @Field(() => ID, required("Its id in production, or the one that it would get."))
  id!: string;

  @Field(() => String, required("What and where it is, such as `not_null on orders.email`."))
  label!: string;

  @Field(() => ID, required("The id of its asset."))
  assetId!: string;

  @Field(() => CheckRole, required("Its role with the runs."))
  role!: CheckRole;

  @Field(() => CheckState, required("Its state with the runs."))
  state!: CheckState;

  @Field(() => Boolean, required("Whether production has muted it."))
  muted!: boolean;

  @Field(
    () => CheckOutcome,
    optional("Production's latest outcome, looking past SKIPPED to an earlier one. Null if it has none."),
  )
  before: Maybe<Outcome>;

  @Field(() => CheckOutcome, optional("The runs' latest outcome, in the same way. Null if it did not run."))
  after: Maybe<Outcome>;

  @Field(() => Boolean, required("Whether `before` is FAIL, WARN or ERROR."))
  wasFailing!: boolean;

  @Field(() => [QualityDiffEditType], required("How it was edited or weakened, if it was."))
  edits!: QualityDiffEditType[];

  @Field(() => SafeInt, optional("How many rows did not pass in the runs' result, if it has counts."))
  invalidRecords: Maybe<number>;

  @Field(() => SafeInt, optional("How many rows that result covers, if it has counts."))
  totalRecords: Maybe<number>;

  @Field(() => Float, optional("What that result measured, such as dbt's number of failures."))
  value: Maybe<number>;

  @Field(() => String, optional("What the tool said of that result."))
  message: Maybe<string>;
}

@ObjectType("QualityDiffAsset", about("An asset that a diff has something to say about."))
export class QualityDiffAssetType {
  @Field(() => ID, required("Its id in production, or the one that it would get."))
  id!: string;

  @Field(() => String, required("Its name for display."))
  name!: string;

  @Field(() => AssetKind, required("What sort of asset it is."))
  kind!: AssetKind;

  @Field(() => String, optional("Its owner, or else that of its nearest domain that has one."))
  owner: Maybe<string>;

  @Field(() => String, optional("The file that defines it."))
  filePath: Maybe<string>;
}

@ObjectType("QualityDiffDownstream", about("An asset that lies downstream of a new failure."))
export class QualityDiffDownstreamType extends QualityDiffAssetType {
  @Field(
    () => [ID],
    required(`The ids of the new failures that reach it: the first ${MAX_FAILURES_NAMED} at most.`),
  )
  failures!: string[];

  @Field(() => Int, required("How many new failures reach it."))
  failureCount!: number;
}
