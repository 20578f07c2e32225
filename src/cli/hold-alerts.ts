import { randomUUID } from "node:crypto";
import type { Client } from "./client.js";

/** How long a command that was killed goes on holding alerts back. */
const HOLD_SECONDS = 15;
const RENEWAL_MS = 3000;

/** Keeps servers from evaluating alert rules between the writes of `work`. */
export async function holdingAlerts<Value>(client: Client, work: () => Promise<Value>): Promise<Value> {
  const id = randomUUID();
  let sending = client.holdAlerts(id, HOLD_SECONDS);
  await sending;
  // In turn, so that no renewal overtakes the end. If one fails, the hold expires, which is no reason to fail the work.
  const send = (seconds: number): Promise<unknown> =>
    (sending = sending.then(() => client.holdAlerts(id, seconds)).catch(() => undefined));
  const renewal = setInterval(() => void send(HOLD_SECONDS), RENEWAL_MS);
  try {
    return await work();
  } finally {
    clearInterval(renewal);
    await send(0);
  }
}
