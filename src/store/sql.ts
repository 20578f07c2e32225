import pg from "pg";
import type { DataSource, EntityManager, QueryRunner } from "typeorm";
import { classified, unavailable } from "./faults.js";

type Parser = (text: string) => unknown;

/** Every bigint that Assay stores is a safe integer. */
const types = {
  getTypeParser: (oid: number): Parser =>
    oid === Number(pg.types.builtins.INT8) ? Number : (pg.types.getTypeParser(oid) as Parser),
};

/** One connection, held for one transaction. Statements take turns, and none starts once it has ended. */
export class Sql {
  private queue: Promise<unknown> = Promise.resolve();
  private ended = false;

  private constructor(
    private readonly runner: QueryRunner,
    private readonly client: pg.PoolClient,
  ) {}

  static async connect(dataSource: DataSource): Promise<Sql> {
    const runner = dataSource.createQueryRunner();
    try {
      return new Sql(runner, (await runner.connect()) as pg.PoolClient);
    } catch (error) {
      throw unavailable(error);
    }
  }

  rows<Row extends object>(text: string, values: unknown[] = []): Promise<Row[]> {
    return this.inTurn(async () => (await this.client.query<Row>({ text, values, types })).rows);
  }

  /** Sends several statements in one round trip, and gives the rows of the last. */
  script<Row extends object>(statements: [string, string, ...string[]]): Promise<Row[]> {
    return this.inTurn(async () => {
      const answers = await this.client.query({ text: statements.join("; "), types });
      return (answers as unknown as pg.QueryResult<Row>[]).at(-1)?.rows ?? [];
    });
  }

  /** Hands over each row as it arrives, so that a large answer is never in memory at once. */
  each<Row extends object>(text: string, values: unknown[], use: (row: Row) => void): Promise<void> {
    return this.inTurn(
      () =>
        new Promise((resolve, reject) => {
          const query = this.client.query(new pg.Query<Row>({ text, values, types }));
          query.on("row", (row) => {
            try {
              use(row);
            } catch (error) {
              reject(error instanceof Error ? error : new Error(String(error)));
            }
          });
          query.on("error", reject).on("end", () => resolve());
        }),
    );
  }

  orm<Value>(work: (manager: EntityManager) => Promise<Value>): Promise<Value> {
    return this.inTurn(() => work(this.runner.manager));
  }

  async end(how: "COMMIT" | "ROLLBACK"): Promise<void> {
    if (this.ended) return;
    this.ended = true;
    await this.queue;
    try {
      await this.client.query(how);
    } catch (error) {
      // A connection that cannot roll back is lost, and its transaction with it.
      if (how === "COMMIT") throw classified(error);
    } finally {
      await this.runner.release();
    }
  }

  private inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
    const done = this.queue.then(() => {
      if (this.ended) throw new Error("The request is over, so nothing more is loaded for it");
      return work().catch((error: unknown) => Promise.reject(classified(error)));
    });
    this.queue = done.catch(() => undefined);
    return done;
  }
}
