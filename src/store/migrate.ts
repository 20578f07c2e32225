import { type DataSource, type EntityManager, MigrationExecutor } from "typeorm";
import { ensureSchema, enterSchema } from "./schema.js";

export const MIGRATIONS_TABLE = "assay_migrations";

/** "assay" in ASCII. Every version must use the same number. */
const MIGRATION_LOCK = 0x61_73_73_61_79;

/** Applies the pending migrations, all or none, and returns their names. */
export function migrate(dataSource: DataSource, { schemaMustExist = false } = {}): Promise<string[]> {
  return changingTables(dataSource, async (manager) => {
    await ensureSchema(manager, schemaMustExist);
    return applyPending(manager);
  });
}

/** One transaction, in which replicas take turns. */
export function changingTables<Value>(
  dataSource: DataSource,
  work: (manager: EntityManager) => Promise<Value>,
): Promise<Value> {
  // READ COMMITTED, so that a replica that waited for the lock sees what the one before it did.
  return dataSource.transaction("READ COMMITTED", async (manager) => {
    await manager.query("SELECT pg_advisory_xact_lock($1)", [MIGRATION_LOCK]);
    for (const statement of enterSchema(dataSource)) await manager.query(statement);
    return work(manager);
  });
}

export function knownMigrations({ migrations }: DataSource): string[] {
  return migrations.map((migration) => migration.name ?? migration.constructor.name);
}

/** Oldest first. It refuses a database that is ahead of this version. */
export async function appliedMigrations(manager: EntityManager): Promise<string[]> {
  const known = knownMigrations(manager.dataSource);
  const applied = (await executorOf(manager).getExecutedMigrations()).map(({ name }) => name).reverse();
  const unknown = applied.findLast((name) => !known.includes(name));
  if (unknown) {
    throw new Error(
      `A newer Assay has migrated this database (${unknown}), so this version cannot use it. Upgrade Assay.`,
    );
  }
  return applied;
}

export async function applyPending(manager: EntityManager): Promise<string[]> {
  await appliedMigrations(manager);
  return (await executorOf(manager).executePendingMigrations()).map(({ name }) => name);
}

/** Takes empty tables back to the shape that they had after these migrations. */
export async function revertTo(manager: EntityManager, migrations: string[]): Promise<void> {
  while ((await appliedMigrations(manager)).some((name) => !migrations.includes(name))) {
    await executorOf(manager).undoLastMigration();
  }
}

function executorOf({ dataSource, queryRunner }: EntityManager): MigrationExecutor {
  return new MigrationExecutor(dataSource, queryRunner);
}
