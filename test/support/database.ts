import { randomUUID } from "node:crypto";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import { inject } from "vitest";

/** A PostgreSQL in which tests may create databases. Without it they use the embedded one. */
export const POSTGRES_URL = process.env.ASSAY_TEST_DATABASE_URL;

/** A new, empty database: where it is, the flags that name it, and how to be rid of it. */
export function newDatabase() {
  return POSTGRES_URL ? newPostgres() : Promise.resolve(newEmbedded());
}

export function newEmbedded() {
  const dataDir = mkdtempSync(join(inject("scratch"), "data-"));
  if (!POSTGRES_URL) cpSync(inject("template"), dataDir, { recursive: true });
  return {
    location: { dataDir },
    flags: ["--data-dir", dataDir],
    drop: () => rmSync(dataDir, { recursive: true }),
  };
}

export async function newPostgres() {
  const name = `assay_${randomUUID().replaceAll("-", "")}`;
  await administer(`CREATE DATABASE ${name}`);
  const url = Object.assign(new URL(POSTGRES_URL), { pathname: name }).href;
  return {
    location: { url },
    flags: ["--database-url", url],
    drop: () => administer(`DROP DATABASE ${name} (FORCE)`),
  };
}

export async function administer(statement, values = []) {
  const client = new pg.Client(POSTGRES_URL);
  await client.connect();
  await client.query(statement, values).finally(() => client.end());
}
