import { Field, Float, Int, InterfaceType } from "type-graphql";
import type { Properties } from "../../model/vocabulary.js";
import { connectionType } from "../common/connection.type.js";
import { about, type Maybe, optional, required } from "../common/options.js";
import { JsonValue } from "../common/scalars.js";
import { ScoredType, SubjectType } from "../scores/scored.type.js";

@InterfaceType("AssetGroup", {
  ...about("A set of assets that is scored as a whole, with each member counted once."),
  implements: ScoredType,
})
export abstract class AssetGroupType {
  @Field(() => String, optional("The person or team that answers for the group."))
  owner: Maybe<string>;

  @Field(() => [String], required("The patterns by which assets are members, beside those that it lists."))
  select!: string[];

  @Field(() => Float, optional("The score that it should reach, or null if it has no target."))
  target: Maybe<number>;

  @Field(() => JsonValue, required("An object of the group's declared or observed names and values."))
  properties!: Properties;
}

@SubjectType(
  "DOMAIN",
  "An area of the business. Its assets include those of its subdomains and data products.",
  AssetGroupType,
)
export class DomainType {}

@SubjectType("DATA_PRODUCT", "Assets that are published and owned together.", AssetGroupType)
export class DataProductType {}

@SubjectType("TAG", "A label on assets and attributes.", AssetGroupType)
export class TagType {
  @Field(
    () => Int,
    required("From -10 to 10. Under DIMENSIONAL it shifts the weight of its assets in their datastore."),
  )
  weightModifier!: number;
}

@SubjectType("APPLICATION", "The assets that one system produces or uses.", AssetGroupType)
export class ApplicationType {}

@SubjectType("DATASTORE", "A database, warehouse or bucket. An asset is in at most one.", AssetGroupType)
export class DatastoreType {}

@SubjectType("TERM", "A glossary entry, scored by the assets and attributes linked to it.", AssetGroupType)
export class TermType {}

@SubjectType("ORGANIZATION", "All assets together. There is one, and its id is `organization`.")
export class OrganizationType {}

export const AssetGroupConnection = connectionType("AssetGroup", "groups", () => AssetGroupType);
export const DomainConnection = connectionType("Domain", "domains", () => DomainType);
export const DataProductConnection = connectionType("DataProduct", "data products", () => DataProductType);
