import { chunksOf } from "../../model/collections.js";
import { BEGINNING, type Instant } from "../../model/time.js";
import type { AlertCursorRow } from "../entities/alert.js";
import type { Sql } from "../sql.js";
import { type Alert, ALERT_COLUMNS } from "./alert-lists.js";
import { arraysOf, type Columns, unnested } from "./columns.js";

export type Cursor = Omit<AlertCursorRow, "single">;
export type OpenAlert = Omit<Alert, "message" | "resolvedAt" | "deliveredAt" | "deliveryError">;
export type NewAlert = Omit<OpenAlert, "no"> & Pick<Alert, "message">;

export interface AlertChanges {
  added: NewAlert[];
  /** A muted one among them leaves no trace. */
  ended: OpenAlert[];
  /** Those whose issue a late result has given another start. */
  moved: Pick<OpenAlert, "no" | "since">[];
}

const ALERTS_PER_STATEMENT = 5000;

const COLUMNS: Columns<NewAlert> = {
  id: ["text", (alert) => alert.id],
  topic: ["text", (alert) => alert.topic],
  rule_id: ["text", (alert) => alert.ruleId],
  condition: ["text", (alert) => alert.condition],
  channel: ["text", (alert) => alert.channel],
  subject_uid: ["text", (alert) => alert.subjectUid],
  subject_kind: ["text", (alert) => alert.subjectKind],
  subject_id: ["text", (alert) => alert.subjectId],
  subject_name: ["text", (alert) => alert.subjectName],
  entry_no: ["integer", (alert) => alert.entryNo],
  check_uid: ["text", (alert) => alert.checkUid],
  check_id: ["text", (alert) => alert.checkId],
  since: ["bigint", (alert) => alert.since],
  muted: ["boolean", (alert) => alert.muted],
  message: ["text", (alert) => alert.message],
  raised_at: ["bigint", (alert) => alert.raisedAt],
};

export async function readCursor(sql: Sql): Promise<Cursor> {
  const [cursor] = await sql.rows<Cursor>("SELECT turn, revision, at FROM alert_cursor");
  return cursor ?? { turn: 0, revision: 0, at: BEGINNING };
}

/** Gives false if another evaluation has taken this turn. Until the transaction ends, others wait here. */
export async function takeTurn(sql: Sql, { turn, revision, at }: Cursor): Promise<boolean> {
  const rows = await sql.rows(
    `INSERT INTO alert_cursor (single, turn, revision, at) VALUES (true, $1, $2, $3)
     ON CONFLICT (single) DO UPDATE SET (turn, revision, at) = ($1, $2, $3) WHERE alert_cursor.turn = $1 - 1
     RETURNING turn`,
    [turn, revision, at],
  );
  return rows.length > 0;
}

/** Those of these subjects, or else all. */
export function openAlerts(sql: Sql, subjectUids: string[] | null): Promise<OpenAlert[]> {
  return sql.rows(
    `SELECT ${ALERT_COLUMNS} FROM alert
     WHERE resolved_at IS NULL AND ($1::text[] IS NULL OR subject_uid = ANY ($1)) ORDER BY no`,
    [subjectUids],
  );
}

export async function saveAlerts(
  sql: Sql,
  { added, ended, moved }: AlertChanges,
  at: Instant,
): Promise<void> {
  if (ended.length > 0) {
    await sql.rows(
      `WITH unseen AS (DELETE FROM alert WHERE no = ANY ($1) AND muted)
       UPDATE alert SET resolved_at = greatest(raised_at, $2) WHERE no = ANY ($1) AND NOT muted`,
      [ended.map(({ no }) => no), at],
    );
  }
  if (moved.length > 0) {
    await sql.rows(
      `UPDATE alert SET since = sent.since FROM json_to_recordset($1) AS sent (no integer, since bigint)
       WHERE alert.no = sent.no`,
      [JSON.stringify(moved)],
    );
  }
  const { names, rows } = unnested(COLUMNS);
  for (const chunk of chunksOf(added, ALERTS_PER_STATEMENT)) {
    await sql.rows(`INSERT INTO alert (${names}) SELECT * FROM ${rows}`, arraysOf(COLUMNS, chunk));
  }
}
