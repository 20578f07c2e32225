import { ChildEntity, Column, Entity, Index, OneToMany, PrimaryColumn, TableInheritance } from "typeorm";
import type { GroupFields } from "../../model/catalog/entry.js";
import type { GroupKind, Properties } from "../../model/vocabulary.js";
import { AssetRow } from "./asset.js";
import { AttributeRow } from "./attribute.js";
import { CatalogEntryRow } from "./catalog-entry.js";
import { BelongsTo, Optional, TimeRange } from "./columns.js";
import { type ColumnsFor, DimensionalVersion } from "./version.js";

/** SQL reserves the word `group`. */
@Entity("asset_group")
@TableInheritance({ column: { type: "text", name: "kind" } })
export class GroupRow {
  @PrimaryColumn("integer")
  no!: number;

  @Index("asset_group_kind")
  @Column("text")
  kind!: GroupKind;

  @Column("text")
  id!: string;

  @BelongsTo(() => CatalogEntryRow, { no: "no" })
  entry?: CatalogEntryRow;

  @OneToMany(() => GroupVersionRow, "group")
  versions?: GroupVersionRow[];

  @OneToMany(() => MembershipRow, "group")
  memberships?: MembershipRow[];

  @OneToMany(() => AttributeMembershipRow, "group")
  attributeMemberships?: AttributeMembershipRow[];
}

@ChildEntity("DOMAIN")
export class DomainRow extends GroupRow {}

@ChildEntity("DATA_PRODUCT")
export class DataProductRow extends GroupRow {}

@ChildEntity("TAG")
export class TagRow extends GroupRow {}

@ChildEntity("APPLICATION")
export class ApplicationRow extends GroupRow {}

@ChildEntity("DATASTORE")
export class DatastoreRow extends GroupRow {}

@ChildEntity("TERM")
export class TermRow extends GroupRow {}

@Entity("group_version")
export class GroupVersionRow
  extends DimensionalVersion
  implements ColumnsFor<GroupFields, "assets" | "declaredAssets" | "attributes">
{
  @PrimaryColumn("integer")
  groupNo!: number;

  @Optional("text")
  name!: string | null;

  @Optional("text")
  owner!: string | null;

  /** The number of the domain that holds this domain or data product. */
  @Optional("integer", { name: "parent_no" })
  parent!: number | null;

  @Optional("text", { array: true, name: "patterns" })
  select!: string[] | null;

  @Optional("integer")
  weightModifier!: number | null;

  @Optional("double precision")
  target!: number | null;

  @Optional("json")
  properties!: Properties | null;

  @BelongsTo(() => GroupRow, { group_no: "no" }, "versions")
  group?: GroupRow;

  @BelongsTo(() => GroupRow, { parent_no: "no" })
  parentDomain?: DomainRow;
}

@Entity("membership")
export class MembershipRow extends TimeRange {
  @PrimaryColumn("integer")
  groupNo!: number;

  @Index("membership_asset")
  @PrimaryColumn("integer")
  assetNo!: number;

  /** A person put the asset in this datastore, so no run can move it to another. */
  @Column("boolean")
  pinned!: boolean;

  @BelongsTo(() => GroupRow, { group_no: "no" }, "memberships")
  group?: GroupRow;

  @BelongsTo(() => AssetRow, { asset_no: "no" }, "memberships")
  asset?: AssetRow;
}

/** An attribute that a term or a tag lists. */
@Entity("attribute_membership")
export class AttributeMembershipRow extends TimeRange {
  @PrimaryColumn("integer")
  groupNo!: number;

  @PrimaryColumn("integer")
  assetNo!: number;

  @PrimaryColumn("integer")
  attributeNo!: number;

  @BelongsTo(() => GroupRow, { group_no: "no" }, "attributeMemberships")
  group?: GroupRow;

  @BelongsTo(() => AttributeRow, { asset_no: "assetNo", attribute_no: "no" })
  attribute?: AttributeRow;
}
