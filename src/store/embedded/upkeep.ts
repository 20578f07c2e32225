import type { DataSource } from "typeorm";
import { MINUTE } from "../../model/time.js";
import { StateRow } from "../entities/state.js";

/** PGlite has no autovacuum. This stands in for it: each minute in which something was written, and at the end. */
export async function startUpkeep(dataSource: DataSource): Promise<{ stop(): Promise<void> }> {
  const revisionNow = (): Promise<number | null> => dataSource.manager.maximum(StateRow, "revision");
  let tidiedAt = await revisionNow();
  const tidy = async (): Promise<void> => {
    const revision = await revisionNow();
    if (revision !== tidiedAt) await dataSource.query(`VACUUM ANALYZE ${tablesOf(dataSource)}`);
    tidiedAt = revision;
  };
  // A turn that fails, as when the connection is busy for long, is made up by the next.
  const timer = setInterval(() => void tidy().catch(() => undefined), MINUTE).unref();
  return {
    stop: () => {
      clearInterval(timer);
      return tidy();
    },
  };
}

function tablesOf({ entityMetadatas }: DataSource): string {
  return entityMetadatas.map(({ tableName }) => tableName).join(", ");
}
