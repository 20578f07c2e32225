import { chunksOf } from "../../model/collections.js";
import type { Instant } from "../../model/time.js";
import type { DeliveryRow } from "../entities/alert.js";
import type { Sql } from "../sql.js";
import { arraysOf, type Columns, unnested } from "./columns.js";

export type NewDelivery = Pick<DeliveryRow, "alertId" | "topic" | "channel" | "notice">;
export type LeasedMessage = Pick<DeliveryRow, "no" | "notice" | "attempts">;

const DELIVERIES_PER_STATEMENT = 2000;

const COLUMNS: Columns<NewDelivery> = {
  alert_id: ["text", (delivery) => delivery.alertId],
  topic: ["text", (delivery) => delivery.topic],
  channel: ["text", (delivery) => delivery.channel],
  notice: ["json", (delivery) => JSON.stringify(delivery.notice)],
};

export async function enqueue(sql: Sql, deliveries: NewDelivery[], dueAt: Instant): Promise<void> {
  const { names, rows } = unnested(COLUMNS, 2);
  for (const chunk of chunksOf(deliveries, DELIVERIES_PER_STATEMENT)) {
    await sql.rows(
      `INSERT INTO delivery (due_at, attempts, holds_channel, ${names}) SELECT $1, 0, false, * FROM ${rows}`,
      [dueAt, ...arraysOf(COLUMNS, chunk)],
    );
  }
}

export async function channelsDue(sql: Sql, now: Instant): Promise<string[]> {
  const rows = await sql.rows<{ channel: string }>(
    "SELECT DISTINCT channel FROM delivery WHERE due_at <= $1",
    [now],
  );
  return rows.map(({ channel }) => channel);
}

/** Takes a channel's next message, which no one else can then take until the lease ends. */
export async function leaseNext(
  sql: Sql,
  channel: string,
  { now, leaseEnd }: Record<"now" | "leaseEnd", Instant>,
): Promise<LeasedMessage | undefined> {
  const [leased] = await sql.rows<LeasedMessage>(
    `UPDATE delivery SET due_at = $3, attempts = attempts + 1, holds_channel = false WHERE no = (
       SELECT no FROM delivery next WHERE channel = $1 AND due_at <= $2
         AND NOT EXISTS (SELECT FROM delivery WHERE channel = $1 AND holds_channel AND due_at > $2)
         AND NOT EXISTS (SELECT FROM delivery WHERE topic = next.topic AND no < next.no AND channel = $1 OFFSET 0)
       ORDER BY due_at, no LIMIT 1 FOR UPDATE SKIP LOCKED)
     RETURNING no, notice, attempts`,
    [channel, now, leaseEnd],
  );
  return leased;
}

export async function markDelivered(sql: Sql, { no }: LeasedMessage, at: Instant): Promise<void> {
  await sql.rows(
    `WITH sent AS (DELETE FROM delivery WHERE no = $1 RETURNING alert_id)
     UPDATE alert SET delivered_at = coalesce(delivered_at, greatest(raised_at, $2)), delivery_error = NULL
     FROM sent WHERE id = alert_id`,
    [no, at],
  );
}

/** Takes the message out of the outbox undelivered. Its alert says why. */
export async function markRefused(sql: Sql, { no }: LeasedMessage, error: string): Promise<void> {
  await sql.rows(
    `WITH refused AS (DELETE FROM delivery WHERE no = $1 RETURNING alert_id)
     UPDATE alert SET delivery_error = $2 FROM refused WHERE id = alert_id`,
    [no, error],
  );
}

/** It does nothing if the lease ran out and another attempt has begun. */
export async function markFailed(
  sql: Sql,
  { no, attempts }: LeasedMessage,
  { error, dueAt, holdsChannel }: { error: string } & Pick<DeliveryRow, "dueAt" | "holdsChannel">,
): Promise<void> {
  await sql.rows(
    `WITH failed AS (
       UPDATE delivery SET due_at = $3, holds_channel = $4 WHERE no = $1 AND attempts = $2 RETURNING alert_id)
     UPDATE alert SET delivery_error = $5 FROM failed WHERE id = alert_id`,
    [no, attempts, dueAt, holdsChannel, error],
  );
}
