import { AlertRuleRow, AlertRuleVersionRow } from "./alert-rule.js";
import { AlertCursorRow, AlertHoldRow, AlertRow, ArrivalRow, DeliveryRow } from "./alert.js";
import { AssetReadModelRow, AssetRow, AssetVersionRow, LineageEdgeRow } from "./asset.js";
import { AttributeRow, AttributeVersionRow } from "./attribute.js";
import { AuditRow } from "./audit.js";
import { AliasRow, CatalogEntryRow, DeclarationRow } from "./catalog-entry.js";
import { CheckDefinitionRow } from "./check-definition.js";
import { CheckedAssetRow, CheckMuteRow, CheckRow, CheckVersionRow } from "./check.js";
import { AssignmentRow, FingerprintRow } from "./fingerprint.js";
import * as group from "./group.js";
import { IssueActivityRow } from "./issue-activity.js";
import { IssueRow, TriageRow } from "./issue.js";
import { PipelineReportRow, PipelineRunRow } from "./pipeline-run.js";
import { PipelineAssetRow, PipelineRow, PipelineVersionRow } from "./pipeline.js";
import { ProfileRow } from "./profile.js";
import { ResultRow } from "./result.js";
import { RunStateRow } from "./run-state.js";
import { RunRow, RunSpanRow } from "./run.js";
import { DefinitionRow, DefinitionVersionRow, SettingsVersionRow } from "./settings.js";
import { CompleteListingRow, PartialListingRow, SourceValueRow } from "./source-value.js";
import { StateRow } from "./state.js";

/** One entity for each table. */
export const TABLES = [
  StateRow,
  CatalogEntryRow,
  AssetRow,
  AssetVersionRow,
  LineageEdgeRow,
  AssetReadModelRow,
  AttributeRow,
  AttributeVersionRow,
  CheckRow,
  CheckVersionRow,
  CheckedAssetRow,
  CheckMuteRow,
  FingerprintRow,
  AssignmentRow,
  group.GroupRow,
  group.GroupVersionRow,
  group.MembershipRow,
  group.AttributeMembershipRow,
  PipelineRow,
  PipelineVersionRow,
  PipelineAssetRow,
  AlertRuleRow,
  AlertRuleVersionRow,
  DefinitionRow,
  DefinitionVersionRow,
  SettingsVersionRow,
  AliasRow,
  DeclarationRow,
  RunRow,
  RunSpanRow,
  RunStateRow,
  SourceValueRow,
  CompleteListingRow,
  PartialListingRow,
  CheckDefinitionRow,
  ResultRow,
  ProfileRow,
  PipelineReportRow,
  PipelineRunRow,
  IssueRow,
  TriageRow,
  IssueActivityRow,
  AuditRow,
  AlertRow,
  DeliveryRow,
  AlertCursorRow,
  AlertHoldRow,
  ArrivalRow,
];

export const ENTITIES = [
  ...TABLES,
  group.DomainRow,
  group.DataProductRow,
  group.TagRow,
  group.ApplicationRow,
  group.DatastoreRow,
  group.TermRow,
];
