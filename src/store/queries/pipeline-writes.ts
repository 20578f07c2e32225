import type { PipelineRun } from "../../model/facts.js";
import type { Instant } from "../../model/time.js";
import type { Sql } from "../sql.js";
import { deleteFactsOfRun, type FactTable, type Saved, saveFacts } from "./fact-writes.js";
import { OF_RUN } from "./run-spans.js";

export interface PipelineReport extends PipelineRun {
  entryNo: number;
  at: Instant;
}

const REPORTS: FactTable<PipelineReport> = {
  table: "pipeline_report",
  identity: {
    pipeline_no: ["integer", (report) => report.entryNo],
    key: ["text", (report) => report.key],
    is_final: ["boolean", (report) => report.status !== "RUNNING"],
    at: ["bigint", (report) => report.at],
  },
  values: {
    status: ["text", (report) => report.status],
    started_at: ["bigint", (report) => report.startedAt],
    finished_at: ["bigint", (report) => report.finishedAt],
    rows_affected: ["bigint", (report) => report.rowsAffected],
    platform_outage: ["boolean", (report) => report.platformOutage],
    failure_rate: ["double precision", (report) => report.failureRate],
  },
};

const FIELDS = Object.keys(REPORTS.values);

/** The counts are of pipeline runs, however many reports each has. */
export async function savePipelineReports(
  sql: Sql,
  runNo: number,
  reports: PipelineReport[],
): Promise<Saved> {
  const saved = await saveFacts(sql, REPORTS, runNo, reports);
  if (saved.created + saved.updated === 0) return saved;
  const keys = reports.map(({ entryNo, key }) => ({ pipeline_no: entryNo, key }));
  return { ...saved, ...(await mergeReports(sql, keys)) };
}

export async function deletePipelineReportsOfRun(sql: Sql, runNo: number): Promise<number> {
  const keys = await sql.rows<Key>(
    `DELETE FROM pipeline_run WHERE (pipeline_no, key) IN (
       SELECT report.* FROM run_span span,
         LATERAL (SELECT pipeline_no, key FROM pipeline_report WHERE ${OF_RUN.pipeline_report} OFFSET 0) report
       WHERE span.run_no = $1)
     RETURNING pipeline_no, key`,
    [runNo],
  );
  if (keys.length === 0) return 0;
  await deleteFactsOfRun(sql, "pipeline_report", runNo);
  await mergeReports(sql, keys);
  return keys.length;
}

interface Key {
  pipeline_no: number;
  key: string;
}

/** Each field comes from the last report that gives it, and a final report is later than any of RUNNING. */
async function mergeReports(sql: Sql, keys: Key[]): Promise<Pick<Saved, "created" | "updated">> {
  const last = (field: string): string =>
    `(array_agg(${field} ORDER BY is_final DESC, report.at DESC, run.key COLLATE "C" DESC)
      FILTER (WHERE ${field} IS NOT NULL))[1]`;
  const finishedAt = `CASE WHEN bool_or(is_final) THEN
    coalesce(${last("finished_at")}, greatest(max(report.at) FILTER (WHERE is_final), ${last("started_at")})) END`;
  const valuesOf = (row: string): string => [...FIELDS, "at"].map((field) => `${row}.${field}`).join(", ");
  const rows = await sql.rows<{ isNew: boolean }>(
    `INSERT INTO pipeline_run (pipeline_no, key, ${FIELDS.join(", ")}, at)
     SELECT report.pipeline_no, report.key, ${FIELDS.map((field) => (field === "finished_at" ? finishedAt : last(field))).join(", ")},
            coalesce(${finishedAt}, ${last("started_at")}, min(report.at))
     FROM (SELECT DISTINCT * FROM json_to_recordset($1) AS sent (pipeline_no integer, key text)) sent
     CROSS JOIN LATERAL (
       SELECT * FROM pipeline_report WHERE pipeline_no = sent.pipeline_no AND key = sent.key OFFSET 0) report
     JOIN run ON run.no = report.run_no GROUP BY report.pipeline_no, report.key
     ON CONFLICT (pipeline_no, key) DO UPDATE SET (${FIELDS.join(", ")}, at) = (${valuesOf("excluded")})
     WHERE (${valuesOf("pipeline_run")}) IS DISTINCT FROM (${valuesOf("excluded")})
     RETURNING xmax = 0 AS "isNew"`,
    [JSON.stringify(keys)],
  );
  const created = rows.filter(({ isNew }) => isNew).length;
  return { created, updated: rows.length - created };
}
