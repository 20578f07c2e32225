import pg from "pg";
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { MIGRATIONS } from "../../migrations/index.js";
import { type Database, openDatabase } from "../../src/store/database.js";
import { migrate, MIGRATIONS_TABLE } from "../../src/store/migrate.js";
import { administer, newDatabase, newPostgres, POSTGRES_URL } from "../support/database.js";

describe("a database", () => {
  let place;
  let database: Database;
  const query = (sql: string, values?: unknown[]) => database.dataSource.query(sql, values);

  beforeAll(async () => {
    place = await newDatabase();
    database = await openDatabase(place.location);
  });
  afterAll(async () => {
    await database.close();
    await place.drop();
  });

  it("has exactly the tables that the entities describe", async () => {
    const { upQueries } = await database.dataSource.driver.createSchemaBuilder().log();
    expect(upQueries.map((missing) => missing.query)).toEqual([]);
  });

  it("keeps only the committed ones of many parallel transactions", async () => {
    await query("CREATE TABLE numbers (n int)");
    await Promise.allSettled(
      Array.from({ length: 20 }, (_, n) =>
        database.dataSource.transaction(async (manager) => {
          await manager.query("INSERT INTO numbers VALUES ($1)", [n]);
          await manager.query("SELECT 1 / $1::int", [n % 2]);
        }),
      ),
    );
    expect(await query("SELECT array_agg(n ORDER BY n) AS kept FROM numbers")).toEqual([
      { kept: [1, 3, 5, 7, 9, 11, 13, 15, 17, 19] },
    ]);
  });

  it("runs several statements at once, named statements and streamed rows", async () => {
    const runner = database.dataSource.createQueryRunner();
    onTestFinished(() => runner.release());
    const client: pg.Client = await runner.connect();
    expect(await client.query("SELECT 1 AS a; SELECT 2 AS b")).toMatchObject([
      { rows: [{ a: 1 }] },
      { rows: [{ b: 2 }] },
    ]);

    const total = { name: "total", text: "SELECT sum(n)::int AS total FROM unnest($1::int[]) n" };
    expect((await client.query(total, [[1, 2]])).rows).toEqual([{ total: 3 }]);
    await expect(client.query(total, [["x"]])).rejects.toThrow("invalid input syntax");
    expect((await client.query(total, [Array(100_000).fill(2)])).rows).toEqual([{ total: 200_000 }]);

    let sum = 0;
    await new Promise((resolve, reject) => {
      const rows = client.query(new pg.Query("SELECT generate_series(1, 50000) AS n"));
      rows
        .on("row", ({ n }) => (sum += n))
        .on("end", resolve)
        .on("error", reject);
    });
    expect(sum).toBe(1_250_025_000);
  });

  it("rolls back the work of a lost connection, and connects again", async () => {
    const runner = database.dataSource.createQueryRunner();
    const client: pg.Client = await runner.connect();
    await client.query("BEGIN; CREATE TABLE abandoned (n int)");
    client.connection.stream.destroy();
    expect(await query("SELECT to_regclass('abandoned') AS found")).toEqual([{ found: null }]);
  });

  it("keeps its data over a restart, and migrates nothing twice", async () => {
    await query("CREATE TABLE kept AS SELECT generate_series(1, 20000) AS n");
    await database.close();
    database = await openDatabase(place.location);
    expect(database.migrated).toEqual([]);
    expect(await query("SELECT count(*)::int FROM kept")).toEqual([{ count: 20_000 }]);
  });

  it.skipIf(POSTGRES_URL)("analyzes a table that has grown, when embedded", async () => {
    await query("CREATE TABLE grown AS SELECT generate_series(1, 20000) AS n");
    const estimate = () => query("SELECT reltuples FROM pg_class WHERE relname = 'grown'");
    await expect.poll(estimate, { timeout: 20_000, interval: 200 }).toEqual([{ reltuples: 20_000 }]);
  });

  it("is refused once a newer Assay has migrated it", async () => {
    await query(
      `INSERT INTO ${MIGRATIONS_TABLE} (timestamp, name) VALUES (9999999999999, 'Later9999999999999')`,
    );
    onTestFinished(() => query(`DELETE FROM ${MIGRATIONS_TABLE} WHERE name = 'Later9999999999999'`));
    await expect(migrate(database.dataSource)).rejects.toThrow(/newer Assay.*Later9999999999999.*Upgrade/);
  });
});

describe.skipIf(!POSTGRES_URL)("on a PostgreSQL server", () => {
  it("migrates once when replicas start together", async () => {
    const place = await newPostgres();
    onTestFinished(place.drop);
    const replicas = await Promise.all([1, 2, 3].map(() => openDatabase(place.location)));
    await Promise.all(replicas.map((replica) => replica.close()));
    expect(replicas.map(({ migrated }) => migrated.length).sort()).toEqual([0, 0, MIGRATIONS.length]);
  });

  it("leaves another program's table alone, and can live in a schema beside it", async () => {
    const place = await newPostgres();
    onTestFinished(place.drop);
    const other = new pg.Client(place.location.url);
    await other.connect();
    await other.query(
      "DROP SCHEMA public CASCADE; CREATE SCHEMA public; CREATE SCHEMA scores; CREATE TABLE result ()",
    );
    await other.end();

    await expect(openDatabase(place.location)).rejects.toThrow(/"result" already exists; give Assay/);
    const apart = await openDatabase({ url: `${place.location.url}?options=-c%20search_path%3Dscores` });
    await apart.close();
    expect(apart.migrated).toHaveLength(MIGRATIONS.length);
  });

  it("logs an idle connection that the server ends, and goes on", async () => {
    const place = await newPostgres();
    onTestFinished(place.drop);
    const log = vi.fn();
    const { dataSource, close } = await openDatabase(place.location, { fault: log });
    onTestFinished(close);
    const [{ pid }] = await dataSource.query("SELECT pg_backend_pid() AS pid");
    await administer("SELECT pg_terminate_backend($1)", [pid]);
    await vi.waitFor(() => expect(log).toHaveBeenCalled(), 10_000);
    expect(await dataSource.query("SELECT 1 AS alive")).toEqual([{ alive: 1 }]);
  });
});
