import type { RunState } from "../../model/run-state.js";
import type { Instant } from "../../model/time.js";
import type { Sql } from "../sql.js";

export async function runStatesKeyed(sql: Sql, keys: readonly string[]): Promise<Map<string, RunState>> {
  const rows = await sql.rows<RunState & { key: string }>(
    `SELECT run_state.key, run.id AS "runId", state
     FROM run_state JOIN run ON run.no = run_no WHERE run_state.key = ANY ($1)`,
    [keys],
  );
  return new Map(rows.map(({ key, ...state }) => [key, state]));
}

/** `runKey` is a folded id. */
export async function saveRunStates(
  sql: Sql,
  runKey: string,
  states: ReadonlyMap<string, string>,
  now: Instant,
): Promise<void> {
  await sql.rows(
    `INSERT INTO run_state (key, state, run_no, updated_at)
     SELECT *, (SELECT no FROM run WHERE run.key = $3), $4::bigint FROM unnest($1::text[], $2::text[])
     ON CONFLICT (key) DO UPDATE SET state = excluded.state, updated_at = excluded.updated_at`,
    [[...states.keys()], [...states.values()], runKey, now],
  );
}

export async function deleteRunStatesBefore(sql: Sql, before: Instant): Promise<void> {
  await sql.rows("DELETE FROM run_state WHERE updated_at < $1", [before]);
}

export async function deleteStatesOfRun(sql: Sql, runNo: number): Promise<void> {
  await sql.rows("DELETE FROM run_state WHERE run_no = $1", [runNo]);
}
