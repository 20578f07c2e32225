import { Column, Entity, PrimaryColumn } from "typeorm";
import type { Measure } from "../../model/catalog/measure.js";
import type { Settings } from "../../model/catalog/settings.js";
import type { Propagation, ScoreModel, SubjectKind } from "../../model/vocabulary.js";
import { CatalogEntryRow } from "./catalog-entry.js";
import { BelongsTo, Optional } from "./columns.js";
import { type ColumnsFor, DimensionalVersion, Version } from "./version.js";

@Entity("settings_version")
export class SettingsVersionRow extends DimensionalVersion implements ColumnsFor<Settings> {
  @PrimaryColumn("integer")
  entryNo!: number;

  @Optional("text")
  defaultModel!: ScoreModel | null;

  @Optional("double precision")
  warnScore!: number | null;

  @Optional("boolean")
  countIgnoredRows!: boolean | null;

  @Optional("text")
  timeZone!: string | null;

  @Optional("integer")
  maxResultAgeDays!: number | null;

  @Optional("text")
  newChecks!: Settings["newChecks"] | null;

  @Optional("text")
  propagation!: Propagation | null;

  @Optional("double precision")
  greenFrom!: number | null;

  @Optional("double precision")
  amberFrom!: number | null;

  @Optional("json")
  sameOrigins!: string[][] | null;

  @Optional("text", { array: true })
  ignoreOrigins!: string[] | null;

  @Optional("integer")
  staleAfterHours!: number | null;

  @Optional("double precision")
  minConfidence!: number | null;

  @Optional("double precision")
  target!: number | null;

  @BelongsTo(() => CatalogEntryRow, { entry_no: "no" })
  entry?: CatalogEntryRow;
}

/** How MEASURES scores one kind of subject. */
@Entity("definition")
export class DefinitionRow {
  @PrimaryColumn("integer")
  no!: number;

  @Column("text")
  id!: SubjectKind;

  @BelongsTo(() => CatalogEntryRow, { no: "no" })
  entry?: CatalogEntryRow;
}

@Entity("definition_version")
export class DefinitionVersionRow extends Version {
  @PrimaryColumn("integer")
  definitionNo!: number;

  @Optional("json")
  measures!: Measure[] | null;

  @BelongsTo(() => DefinitionRow, { definition_no: "no" })
  definition?: DefinitionRow;
}
