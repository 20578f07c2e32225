import "reflect-metadata";
import pg from "pg";
import { DataSource } from "typeorm";
import { MIGRATIONS } from "../../migrations/index.js";
import { ENTITIES } from "./entities/index.js";
import { migrate, MIGRATIONS_TABLE } from "./migrate.js";

/** Connects, and brings the tables up to date. */
export async function connect(
  pool: pg.PoolConfig,
  log: (error: unknown) => void,
): Promise<{ dataSource: DataSource; migrated: string[] }> {
  const dataSource = await new DataSource({
    type: "postgres",
    driver: pg,
    applicationName: "assay",
    extra: pool,
    entities: ENTITIES,
    migrations: MIGRATIONS,
    migrationsTableName: MIGRATIONS_TABLE,
    synchronize: false,
    installExtensions: false,
    // The pool drops an idle connection that fails, and opens another when one is needed.
    poolErrorHandler: log,
  }).initialize();
  try {
    return { dataSource, migrated: await migrate(dataSource) };
  } catch (error) {
    await dataSource.destroy();
    throw error;
  }
}
