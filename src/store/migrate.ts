import { type DataSource, MigrationExecutor } from "typeorm";

export const MIGRATIONS_TABLE = "assay_migrations";

/** "assay" in ASCII. Every version must use the same number. */
const MIGRATION_LOCK = 0x61_73_73_61_79;

/** Applies the pending migrations, all or none, and returns their names. Replicas take turns. */
export async function migrate(dataSource: DataSource): Promise<string[]> {
  // READ COMMITTED, so that a replica that waited for the lock sees what the one before it did.
  return dataSource.transaction("READ COMMITTED", async (manager) => {
    await manager.query("SELECT pg_advisory_xact_lock($1)", [MIGRATION_LOCK]);
    const executor = new MigrationExecutor(dataSource, manager.queryRunner);
    const known = new Set(
      dataSource.migrations.map((migration) => migration.name ?? migration.constructor.name),
    );
    const unknown = (await executor.getExecutedMigrations()).find(({ name }) => !known.has(name));
    if (unknown) {
      throw new Error(
        `A newer Assay has migrated this database (${unknown.name}), so this version cannot use it. Upgrade Assay.`,
      );
    }
    return (await executor.executePendingMigrations()).map(({ name }) => name);
  });
}
