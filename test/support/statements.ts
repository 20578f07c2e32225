import pg from "pg";
import { vi } from "vitest";

/** Does some work, and gives its result with the statements that this process sent to any database meanwhile. */
export async function withStatements(work) {
  const spy = vi.spyOn(pg.Client.prototype, "query");
  try {
    const result = await work();
    return { result, sent: spy.mock.calls.map(([one]) => (typeof one === "string" ? { text: one } : one)) };
  } finally {
    spy.mockRestore();
  }
}
