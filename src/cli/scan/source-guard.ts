import { InputError } from "../../model/errors.js";
import { placeOf } from "../../model/postgres-url.js";
import { namesFiles } from "../../scan/engines/index.js";
import { PostgresSource } from "../../scan/engines/postgres/source.js";
import type { SourceOptions } from "../../scan/source.js";
import { MIGRATIONS_TABLE } from "../../store/migrate.js";

/**
 * Many applications name their own database in `DATABASE_URL`. A scan of that database must not put Assay's tables
 * in it by accident.
 */
export async function refuseSourceAsStore(databaseUrl: string, options: SourceOptions): Promise<void> {
  if (!/^postgres/i.test(options.from)) return;
  if (namesFiles(options.from)) return;
  if (normalizedAddress(databaseUrl, "DATABASE_URL") !== normalizedAddress(options.from, "--from")) return;
  const store = await PostgresSource.open({ ...options, from: databaseUrl });
  const [found] = await store
    .snapshot(() => store.records("SELECT 1 WHERE to_regclass($1) IS NOT NULL", [MIGRATIONS_TABLE]))
    .finally(() => store.close());
  if (found) return;
  throw InputError.at(
    "DATABASE_URL",
    "names the database to scan, so Assay would add its own tables to it. Unset it to use the embedded database, give Assay a schema with --schema, or run assay migrate first if that is what you want",
  );
}

function normalizedAddress(url: string, flag: string): string {
  return placeOf(url, flag)
    .replace(/^(127\.0\.0\.1|\[::1\])(?=[:/])/, "localhost")
    .replace(":5432/", "/");
}
