import { Column, Entity, PrimaryColumn } from "typeorm";
import type { AlertRuleFields } from "../../model/catalog/entry.js";
import type { AlertCondition, ScoreModel, SubjectKind } from "../../model/vocabulary.js";
import { CatalogEntryRow } from "./catalog-entry.js";
import { BelongsTo, Optional } from "./columns.js";
import { type ColumnsFor, Version } from "./version.js";

@Entity("alert_rule")
export class AlertRuleRow {
  @PrimaryColumn("integer")
  no!: number;

  @Column("text")
  id!: string;

  @BelongsTo(() => CatalogEntryRow, { no: "no" })
  entry?: CatalogEntryRow;
}

/** By name and with no foreign key, since a rule may come before the run that brings its subject. */
class WatchedSubject {
  @Column("text")
  kind!: SubjectKind;

  @Column("text")
  id!: string;
}

@Entity("alert_rule_version")
export class AlertRuleVersionRow extends Version implements ColumnsFor<AlertRuleFields> {
  @PrimaryColumn("integer")
  ruleNo!: number;

  @Column("text")
  condition!: AlertCondition;

  @Column(() => WatchedSubject)
  subject!: WatchedSubject;

  @Optional("boolean")
  eachAsset!: boolean | null;

  @Optional("text")
  model!: ScoreModel | null;

  @Optional("double precision")
  threshold!: number | null;

  @Optional("text")
  channel!: string | null;

  @BelongsTo(() => AlertRuleRow, { rule_no: "no" })
  rule?: AlertRuleRow;
}
