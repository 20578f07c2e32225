import { Field, Float, ID, InputType, Int } from "type-graphql";
import type { Properties } from "../../model/vocabulary.js";
import { AlertRuleInput } from "../alerts/alert-rule.type.js";
import { AssetKind, CheckRole, CheckState, GroupKind, QualityDimension } from "../common/enums.js";
import { about, type Maybe, optional, required } from "../common/options.js";
import { JsonValue, SafeInt } from "../common/scalars.js";
import { DefinitionInput } from "./definition.input.js";
import { PipelineInput } from "./pipeline.input.js";
import { DimensionalInput, SettingsInput } from "./settings.input.js";

@InputType("CheckInput", about("A check to create or change, found by its key on its asset or attribute."))
class CheckInput {
  @Field(() => String, required("Names the rule. The same key may be used on many attributes."))
  key!: string;

  @Field(() => String, optional("Only in a run's `observed`: the fingerprint that the check's results have."))
  fingerprint: Maybe<string>;

  @Field(
    () => [String],
    optional("With a fingerprint: up to 10 more keys that find the check, the most specific last."),
  )
  aliases: Maybe<string[]>;

  @Field(() => String, optional("The name to show. The key by default."))
  name: Maybe<string>;

  @Field(() => String, optional("Such as `not_null`; sets the dimension and role. The key by default."))
  type: Maybe<string>;

  @Field(() => QualityDimension, optional("Overrides the dimension that the type implies."))
  dimension: Maybe<QualityDimension>;

  @Field(() => CheckRole, optional("Overrides the role that the type implies."))
  role: Maybe<CheckRole>;

  @Field(() => CheckState, optional("Only an ACTIVE check counts. Send RETIRED to end one."))
  state: Maybe<CheckState>;

  @Field(() => Float, optional("Its weight among its siblings, 100 by default. 0 leaves it out."))
  weight: Maybe<number>;

  @Field(() => Float, optional("The score that a result with no outcome needs to pass, 100 by default."))
  threshold: Maybe<number>;

  @Field(() => String, optional("The column whose values split the check's results into segments."))
  groupBy: Maybe<string>;

  @Field(() => [ID], optional("Other assets that the check reads, such as the target of a foreign key."))
  alsoChecks: Maybe<string[]>;

  @Field(() => JsonValue, optional("An object of your own names and values for the check."))
  properties: Maybe<Properties>;
}

@InputType("AttributeInput", about("A column or JSON key to create or change, found by its name."))
class AttributeInput {
  @Field(() => String, required("The column's name, or a key's whole path, such as `address.zip`."))
  name!: string;

  @Field(() => String, optional("The type as the database spells it."))
  dataType: Maybe<string>;

  @Field(() => Float, optional("Its weight in its parent's score, 100 by default. 0 leaves it out."))
  weight: Maybe<number>;

  @Field(() => Boolean, optional("Marks a critical data element."))
  critical: Maybe<boolean>;

  @Field(() => [ID], optional("Other ids that find this attribute. Replaces the list."))
  aliases: Maybe<string[]>;

  @Field(() => JsonValue, optional("An object of your own names and values for the attribute."))
  properties: Maybe<Properties>;

  @Field(() => [AttributeInput], optional("Keys inside a JSON column, merged by name. Keys do not nest."))
  keys: Maybe<AttributeInput[]>;

  @Field(() => [CheckInput], optional("Checks on this attribute, merged by key."))
  checks: Maybe<CheckInput[]>;

  @Field(() => Boolean, optional("True ends the attribute. Past scores keep it."))
  removed: Maybe<boolean>;
}

@InputType("AssetInput", about("An asset to create or change."))
class AssetInput {
  @Field(() => ID, required("Your id for the asset, or one of its aliases. Letter case is ignored."))
  id!: string;

  @Field(
    () => String,
    optional(
      "Only in a run's `observed`: the source's own id for the asset, such as dbt's `unique_id`. If that stays and `id` changes, the asset is renamed.",
    ),
  )
  toolId: Maybe<string>;

  @Field(() => String, optional("The name to show for the asset."))
  name: Maybe<string>;

  @Field(() => AssetKind, optional("What the asset is, TABLE by default."))
  kind: Maybe<AssetKind>;

  @Field(() => [ID], optional("Other ids that find this asset, such as a catalog's URN. Replaces the list."))
  aliases: Maybe<string[]>;

  @Field(() => String, optional("The person or team that answers for the asset."))
  owner: Maybe<string>;

  @Field(
    () => String,
    optional(
      "The file that defines it, such as `models/finance/orders.sql`. A group's `path:` patterns read it.",
    ),
  )
  filePath: Maybe<string>;

  @Field(() => Float, optional("How much the asset matters, from 0 to 100. It changes no score."))
  criticality: Maybe<number>;

  @Field(() => SafeInt, optional("Reads in the last 30 days. It raises a criticality that is not declared."))
  usage: Maybe<number>;

  @Field(
    () => Int,
    optional("Hours until a result no longer verifies it. The setting of that name by default."),
  )
  staleAfterHours: Maybe<number>;

  @Field(() => Float, optional("The score that it should reach, from 0 to 100."))
  target: Maybe<number>;

  @Field(() => JsonValue, optional("An object of your own names and values for the asset."))
  properties: Maybe<Properties>;

  @Field(() => [ID], optional("The assets that it is built from. Replaces the list."))
  upstream: Maybe<string[]>;

  @Field(() => [AttributeInput], optional("Its columns, merged by name."))
  attributes: Maybe<AttributeInput[]>;

  @Field(() => [CheckInput], optional("Checks on the asset as a whole, merged by key."))
  checks: Maybe<CheckInput[]>;

  @Field(() => DimensionalInput, optional("Its own DIMENSIONAL settings, which win over its datastore's."))
  dimensional: Maybe<DimensionalInput>;

  @Field(() => Boolean, optional("True ends the asset. Past scores keep it."))
  removed: Maybe<boolean>;
}

@InputType("GroupInput", about("A group to create or change, found by its kind and id."))
class GroupInput {
  @Field(() => GroupKind, required("Which kind of group this is."))
  kind!: GroupKind;

  @Field(() => ID, required("Your id for the group, unique within its kind. Letter case is ignored."))
  id!: string;

  @Field(() => String, optional("The name to show for the group."))
  name: Maybe<string>;

  @Field(() => String, optional("The person or team that answers for the group."))
  owner: Maybe<string>;

  @Field(() => ID, optional("For a domain or data product, the domain that holds it."))
  parent: Maybe<string>;

  @Field(() => [ID], optional("The member assets. Replaces the list."))
  assets: Maybe<string[]>;

  @Field(() => [ID], optional("Assets to add, keeping the other members."))
  addAssets: Maybe<string[]>;

  @Field(() => [ID], optional("Assets to take out, keeping the other members."))
  removeAssets: Maybe<string[]>;

  @Field(
    () => [String],
    optional(
      "Patterns that add members for as long as they match: `dw.finance.*` (ids), `tag:pii`, `owner:finance` or `path:models/finance/**`. Replaces the list. Not for a datastore.",
    ),
  )
  select: Maybe<string[]>;

  @Field(() => [ID], optional("For a tag or term, member attributes as `asset#column`. Replaces the list."))
  attributes: Maybe<string[]>;

  @Field(() => JsonValue, optional("An object of your own names and values for the group."))
  properties: Maybe<Properties>;

  @Field(
    () => Int,
    optional(
      "For a tag, from -10 to 10 and 0 by default. Under DIMENSIONAL it shifts the weight of the tag's assets in their datastore.",
    ),
  )
  weightModifier: Maybe<number>;

  @Field(
    () => Float,
    optional("The score that it should reach, from 0 to 100. Its members do not inherit it."),
  )
  target: Maybe<number>;

  @Field(
    () => DimensionalInput,
    optional("For a datastore, the DIMENSIONAL settings that its assets inherit."),
  )
  dimensional: Maybe<DimensionalInput>;

  @Field(() => Boolean, optional("True ends the group. Its assets stay."))
  removed: Maybe<boolean>;
}

@InputType(
  "CatalogInput",
  about("Entries to create or merge. A field you leave out keeps its value, and null resets it."),
)
export class CatalogInput {
  @Field(() => SettingsInput, optional("Settings to change."))
  settings: Maybe<SettingsInput>;

  @Field(() => [AssetInput], optional("Assets with their attributes, checks and lineage, merged by id."))
  assets: Maybe<AssetInput[]>;

  @Field(() => [GroupInput], optional("Groups with their members, merged by kind and id."))
  groups: Maybe<GroupInput[]>;

  @Field(() => [PipelineInput], optional("Pipelines with their settings, merged by id."))
  pipelines: Maybe<PipelineInput[]>;

  @Field(() => [DefinitionInput], optional("Definitions for the MEASURES model, merged by kind of subject."))
  definitions: Maybe<DefinitionInput[]>;

  @Field(() => [AlertRuleInput], optional("Alert rules, merged by id. A run cannot observe them."))
  alertRules: Maybe<AlertRuleInput[]>;
}
