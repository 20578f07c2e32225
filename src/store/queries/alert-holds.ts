import type { Sql } from "../sql.js";

/** The database's clock, since the process that holds and the one that evaluates may disagree on the time. */
const NOW = "(extract(epoch FROM clock_timestamp()) * 1000)::bigint";

export async function saveHold(sql: Sql, id: string, milliseconds: number): Promise<void> {
  await sql.rows(
    `INSERT INTO alert_hold (id, expires_at) VALUES ($1, ${NOW} + $2)
     ON CONFLICT (id) DO UPDATE SET expires_at = excluded.expires_at`,
    [id, milliseconds],
  );
}

/** Also clears away the holds of senders that died. */
export async function deleteHold(sql: Sql, id: string): Promise<void> {
  await sql.rows(`DELETE FROM alert_hold WHERE id = $1 OR expires_at <= ${NOW}`, [id]);
}

export async function isAnyHoldLive(sql: Sql): Promise<boolean> {
  return (await sql.rows(`SELECT id FROM alert_hold WHERE expires_at > ${NOW} LIMIT 1`)).length > 0;
}
