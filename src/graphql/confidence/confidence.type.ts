import { ArgsType, Field, Float, ID, ObjectType } from "type-graphql";
import type { Instant } from "../../model/time.js";
import type { GapKind } from "../../scoring/confidence/gaps.js";
import { AssetType } from "../assets/asset.type.js";
import { connectionType, PageArgs } from "../common/connection.type.js";
import { defineEnum } from "../common/define-enum.js";
import { about, type Maybe, optional, required } from "../common/options.js";
import { DateTime } from "../common/scalars.js";
import { ScoredType } from "../scores/scored.type.js";

@ObjectType("ScoreConfidence", about("How much of a score is verified by checks that ran lately."))
export class ScoreConfidenceType {
  @Field(() => Float, required("From 0 to 100, not rounded."))
  value!: number;

  @Field(
    () => Boolean,
    required(
      "True below the `minConfidence` setting, or when muted, errored, skipped and stale checks cost 10 points. Show the score as unverified then, whatever its band.",
    ),
  )
  low!: boolean;
}

export const EvidenceGapKind = defineEnum<GapKind>(
  "EvidenceGapKind",
  "Why something does not verify a score.",
  {
    MUTED: "The check is muted, and so left out of the score.",
    NEVER_RAN: "The check has no result.",
    ERRORED: "The check's latest result is ERROR.",
    SKIPPED: "The check's latest result is SKIPPED.",
    STALE:
      "The check's latest scored result is older than `staleAfterHours`, or none of its results has a score.",
    UNCHECKED_ASSET: "The asset has no check that counts.",
    UNCHECKED_ATTRIBUTE:
      "The attribute has no check that counts. It costs its asset points only if it is critical.",
  },
);

@ObjectType("EvidenceGap", about("One thing to test or repair, which costs a score some of its confidence."))
class EvidenceGapType {
  @Field(() => EvidenceGapKind, required("What is missing."))
  kind!: GapKind;

  @Field(() => String, required("Where it is missing, such as `not_null on orders.email`."))
  label!: string;

  @Field(() => ID, required("The id of the check, attribute or asset."))
  subjectId!: string;

  @Field(() => ScoredType, required("That subject, as it was at the score's time."))
  subject!: ScoredType;

  @Field(() => AssetType, optional("The asset that it is, or lies in."))
  asset: Maybe<AssetType>;

  @Field(
    () => DateTime,
    optional(
      "The start of the mute, or of a check that never ran; the time of the errored or skipped result, or of the last scored one. Null for what has no check.",
    ),
  )
  since: Maybe<Instant>;

  @Field(
    () => Float,
    required("The points that it costs. Those of all gaps add up to 100 minus the confidence."),
  )
  points!: number;
}

export const EvidenceGapConnection = connectionType("EvidenceGap", "gaps", () => EvidenceGapType);

@ArgsType()
export class GapListArgs extends PageArgs {
  @Field(() => [EvidenceGapKind], optional("Only gaps of these kinds."))
  kinds: Maybe<GapKind[]>;
}
