import type { MigrationInterface, QueryRunner } from "typeorm";
import { COPY_STEPS } from "./catalog-as-rows/copy.js";
import { EXTEND_FACTS, REVERT_FACTS } from "./catalog-as-rows/facts.js";
import {
  CREATE_TABLES,
  DROP_NEW_TABLES,
  FOREIGN_KEYS,
  RECREATE_OLD_TABLES,
} from "./catalog-as-rows/tables.js";
import { CREATE_VIEWS, DROP_VIEWS } from "./catalog-as-rows/views.js";

/** Moves the catalog from one JSON row for each entry into tables of its own. Facts keep their rows and numbers. */
export class CatalogAsRows1798761600000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    // Every transaction of an older replica reads this first, so none can write to a table that was already copied.
    await runner.query("LOCK state IN ACCESS EXCLUSIVE MODE");
    const hasData = ((await runner.query("SELECT FROM entry LIMIT 1")) as unknown[]).length > 0;
    const steps = Object.entries({
      "creating tables": CREATE_TABLES,
      ...COPY_STEPS,
      "indexing results": EXTEND_FACTS,
      "checking references": `DROP TABLE observation, description, entry; ${FOREIGN_KEYS}`,
      "creating the report views": CREATE_VIEWS,
    });
    for (const [index, [name, statements]] of steps.entries()) {
      const progress = `Upgrading the database, step ${index + 1} of ${steps.length}: ${name}`;
      if (hasData) runner.dataSource.logger.log("info", progress);
      await runner.query(statements);
    }
  }

  /** Only for empty tables, as when an older backup is restored. */
  async down(runner: QueryRunner): Promise<void> {
    if (((await runner.query("SELECT FROM catalog_entry LIMIT 1")) as unknown[]).length > 0) {
      throw new Error("This migration cannot be undone on a database with data; restore a backup instead");
    }
    await runner.query([DROP_VIEWS, DROP_NEW_TABLES, REVERT_FACTS, RECREATE_OLD_TABLES].join(";"));
  }
}
