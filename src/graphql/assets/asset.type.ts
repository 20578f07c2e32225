import { Field, Float, Int } from "type-graphql";
import type { Properties } from "../../model/vocabulary.js";
import { connectionType } from "../common/connection.type.js";
import { AssetKind } from "../common/enums.js";
import { type Maybe, optional, required } from "../common/options.js";
import { JsonValue, SafeInt } from "../common/scalars.js";
import { SubjectType } from "../scores/scored.type.js";

@SubjectType("ASSET", "A table, view, file, dashboard or other holder of data.")
export class AssetType {
  @Field(() => AssetKind, required("What the asset is."))
  kind!: AssetKind;

  @Field(() => String, optional("The person or team that answers for the asset."))
  owner: Maybe<string>;

  @Field(() => String, optional("The file that defines it, such as a dbt model's."))
  filePath: Maybe<string>;

  @Field(() => Float, optional("The `criticality` that was given for it, or null if Assay works that out."))
  declaredCriticality: Maybe<number>;

  @Field(() => SafeInt, optional("Reads in the last 30 days, as declared."))
  usage: Maybe<number>;

  @Field(() => Int, optional("Hours until a result no longer verifies it, or null if the settings decide."))
  staleAfterHours: Maybe<number>;

  @Field(() => Float, optional("The score that it should reach, or null if it has no target."))
  target: Maybe<number>;

  @Field(() => JsonValue, required("An object of the names and values that were declared or observed."))
  properties!: Properties;
}

export const AssetConnection = connectionType("Asset", "assets", () => AssetType);
