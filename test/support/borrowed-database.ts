import { openDatabase } from "../../src/store/database.js";
import { TABLES } from "../../src/store/entities/index.js";
import { newDatabase, POSTGRES_URL } from "./database.js";

const NEW_STATE = "INSERT INTO state VALUES (gen_random_uuid(), 0, 0, 0)";

/** Changes if a test creates, drops or renames anything, or changes a setting of the session. */
const SHAPE = `
  SELECT string_agg(name, ' ' ORDER BY name) AS shape FROM (
    SELECT attrelid::regclass || '.' || attname FROM pg_attribute WHERE attrelid >= 16384
    UNION ALL SELECT tgname FROM pg_trigger
    UNION ALL SELECT conname FROM pg_constraint
    UNION ALL SELECT name || '=' || setting FROM pg_settings WHERE source = 'session'
  ) named (name)`;

/** Open and empty. They end with the process, and the global setup deletes their folders. */
const spare = [];

export const tablesOf = (dataSource) => TABLES.map((entity) => dataSource.getMetadata(entity).tableName);

export async function deleteEverything(dataSource) {
  const deletions = tablesOf(dataSource).map((table) => `DELETE FROM ${table};`);
  await dataSource.query(`${deletions.join(" ")} ${NEW_STATE}`);
}

/** An open, empty database. An embedded one takes a second to start, so it serves one test file after another. */
export async function borrowDatabase() {
  return spare.pop() ?? open();
}

async function open() {
  const { location, flags, drop } = await newDatabase();
  const database = await openDatabase(location);
  const { dataSource } = database;
  const discard = () => database.close().then(drop);
  if (POSTGRES_URL) return { database, flags, giveBack: discard };

  const shape = async () => (await dataSource.query(SHAPE))[0].shape;
  const original = await shape();
  const borrowed = {
    database,
    flags,
    giveBack: async () => {
      if (!dataSource.isInitialized || (await shape()) !== original) return discard();
      await dataSource.query(`TRUNCATE ${tablesOf(dataSource)} RESTART IDENTITY; ${NEW_STATE}`);
      spare.push(borrowed);
    },
  };
  return borrowed;
}
