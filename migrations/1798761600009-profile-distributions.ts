import type { MigrationInterface, QueryRunner } from "typeorm";

export class ProfileDistributions1798761600009 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE profile ADD min double precision, ADD max double precision, ADD mean double precision,
        ADD stddev double precision, ADD histogram json, ADD frequent_values json`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(
      "ALTER TABLE profile DROP min, DROP max, DROP mean, DROP stddev, DROP histogram, DROP frequent_values",
    );
  }
}
