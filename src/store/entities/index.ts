import { AlertCursorRow, AlertRow, ArrivalRow, DeliveryRow } from "./alert.js";
import { AuditRow } from "./audit.js";
import { EntryRow } from "./entry.js";
import { DescriptionRow, ObservationRow } from "./observation.js";
import { IssueRow, TriageRow } from "./issue.js";
import { PipelineReportRow, PipelineRunRow } from "./pipeline-run.js";
import { ProfileRow } from "./profile.js";
import { ResultRow } from "./result.js";
import { RunRow, RunSpanRow } from "./run.js";
import { StateRow } from "./state.js";

export const ENTITIES = [
  StateRow,
  EntryRow,
  RunRow,
  RunSpanRow,
  ObservationRow,
  DescriptionRow,
  ResultRow,
  ProfileRow,
  PipelineReportRow,
  PipelineRunRow,
  IssueRow,
  TriageRow,
  AuditRow,
  AlertRow,
  DeliveryRow,
  AlertCursorRow,
  ArrivalRow,
];
