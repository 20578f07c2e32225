import { type AttributeRef, type EntryKind, parseAttributeRef } from "../../model/catalog/entry.js";
import { type Fields, listIn } from "../../model/catalog/fields.js";
import { AlertRuleRow, AlertRuleVersionRow } from "../entities/alert-rule.js";
import { AssetRow, AssetVersionRow, LineageEdgeRow } from "../entities/asset.js";
import { AttributeRow, AttributeVersionRow } from "../entities/attribute.js";
import { AliasRow, CatalogEntryRow, DeclarationRow } from "../entities/catalog-entry.js";
import { CheckedAssetRow, CheckMuteRow, CheckRow, CheckVersionRow } from "../entities/check.js";
import type { TimeRange } from "../entities/columns.js";
import { AttributeMembershipRow, GroupRow, GroupVersionRow, MembershipRow } from "../entities/group.js";
import { PipelineAssetRow, PipelineRow, PipelineVersionRow } from "../entities/pipeline.js";
import { DefinitionRow, DefinitionVersionRow, SettingsVersionRow } from "../entities/settings.js";

// Which tables hold each kind of entry.

export interface Table<Row extends object = object> {
  entity: new () => Row;
  /** The property that holds the number of the entry to which a row belongs. */
  owner: string;
}

/** A table with one row for each member of a list, for as long as it is a member. */
export interface LinkTable<Row extends TimeRange = TimeRange> extends Table<Row> {
  rowsOf(version: Fields): Partial<Row>[];
  fieldsOf(rows: Row[]): Fields;
}

/** Where the history of an entry, an attribute or a check is. */
export interface HistoryTables {
  versions: Table<TimeRange>;
  links: LinkTable[];
}

function table<Row extends object>(entity: new () => Row, owner: keyof Row & string): Table<Row> {
  return { entity, owner };
}

const numbersIn = (version: Fields, field: string): number[] => listIn(version, field) as number[];

const LINEAGE: LinkTable<LineageEdgeRow> = {
  ...table(LineageEdgeRow, "assetNo"),
  rowsOf: (version) => numbersIn(version, "upstream").map((upstreamNo) => ({ upstreamNo })),
  fieldsOf: (rows) => ({ upstream: rows.map(({ upstreamNo }) => upstreamNo) }),
};

export const CHECKED_ASSETS: LinkTable<CheckedAssetRow> = {
  ...table(CheckedAssetRow, "assetNo"),
  rowsOf: (version) => numbersIn(version, "alsoChecks").map((otherNo) => ({ otherNo })),
  fieldsOf: (rows) => ({ alsoChecks: rows.map(({ otherNo }) => otherNo) }),
};

const MEMBERSHIPS: LinkTable<MembershipRow> = {
  ...table(MembershipRow, "groupNo"),
  rowsOf: (version) => {
    const pinned = new Set(numbersIn(version, "declaredAssets"));
    return numbersIn(version, "assets").map((assetNo) => ({ assetNo, pinned: pinned.has(assetNo) }));
  },
  fieldsOf: (rows) => ({
    assets: rows.map(({ assetNo }) => assetNo),
    declaredAssets: rows.filter(({ pinned }) => pinned).map(({ assetNo }) => assetNo),
  }),
};

const ATTRIBUTE_MEMBERSHIPS: LinkTable<AttributeMembershipRow> = {
  ...table(AttributeMembershipRow, "groupNo"),
  rowsOf: (version) => (listIn(version, "attributes") as AttributeRef[]).map(parseAttributeRef),
  fieldsOf: (rows) => ({ attributes: rows.map(({ assetNo, attributeNo }) => `${assetNo}#${attributeNo}`) }),
};

const SIDES = ["inputs", "outputs"] as const;

const PIPELINE_ASSETS: LinkTable<PipelineAssetRow> = {
  ...table(PipelineAssetRow, "pipelineNo"),
  rowsOf: (version) =>
    SIDES.flatMap((side) => numbersIn(version, side).map((assetNo) => ({ side, assetNo }))),
  fieldsOf: (rows) =>
    Object.fromEntries(
      SIDES.map((side) => [side, rows.filter((row) => row.side === side).map(({ assetNo }) => assetNo)]),
    ),
};

export const ENTRIES = table(CatalogEntryRow, "no");
export const DECLARATIONS = table(DeclarationRow, "entryNo");
export const ALIASES = table(AliasRow, "entryNo");
export const ATTRIBUTES = table(AttributeRow, "assetNo");
export const CHECKS = table(CheckRow, "assetNo");
export const MUTES = table(CheckMuteRow, "assetNo");

export const ATTRIBUTE_HISTORY = { versions: table(AttributeVersionRow, "assetNo"), links: [] };
export const CHECK_HISTORY = { versions: table(CheckVersionRow, "assetNo"), links: [CHECKED_ASSETS] };

interface KindTables extends HistoryTables {
  /** The table with its public id. The settings have none. */
  subject?: Table<{ id: string }>;
}

const GROUP: KindTables = {
  subject: table(GroupRow, "no"),
  versions: table(GroupVersionRow, "groupNo"),
  links: [MEMBERSHIPS, ATTRIBUTE_MEMBERSHIPS],
};

export const TABLES_OF: Record<EntryKind, KindTables> = {
  ASSET: { subject: table(AssetRow, "no"), versions: table(AssetVersionRow, "assetNo"), links: [LINEAGE] },
  DOMAIN: GROUP,
  DATA_PRODUCT: GROUP,
  TAG: GROUP,
  APPLICATION: GROUP,
  DATASTORE: GROUP,
  TERM: GROUP,
  PIPELINE: {
    subject: table(PipelineRow, "no"),
    versions: table(PipelineVersionRow, "pipelineNo"),
    links: [PIPELINE_ASSETS],
  },
  ALERT_RULE: {
    subject: table(AlertRuleRow, "no"),
    versions: table(AlertRuleVersionRow, "ruleNo"),
    links: [],
  },
  DEFINITION: {
    subject: table(DefinitionRow, "no"),
    versions: table(DefinitionVersionRow, "definitionNo"),
    links: [],
  },
  SETTINGS: { versions: table(SettingsVersionRow, "entryNo"), links: [] },
};

/** The rows of one entry, by table. */
export class EntryRows {
  readonly byTable = new Map<Table, object[]>();

  of<Row extends object>(source: Table<Row>): Row[] {
    let rows = this.byTable.get(source);
    if (!rows) this.byTable.set(source, (rows = []));
    return rows as Row[];
  }
}
