import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { afterAll, beforeAll, beforeEach, expect } from "vitest";
import { stringify } from "yaml";
import { startEngine } from "../../src/store/embedded/engine.js";
import { startAssay } from "../support/assay.js";
import { runCli } from "../support/cli.js";
import { newEmbedded, newPostgres, POSTGRES_URL } from "../support/database.js";

const TLS_REQUEST = Buffer.from("0000000804d2162f", "hex");

/** The embedded engine on a loopback port, for one client at a time. */
async function embeddedSource() {
  const { location, drop } = newEmbedded();
  const engine = await startEngine(join(location.dataDir, "postgres"));
  const server = createServer({ noDelay: true }, (client) => {
    const session = engine.socket();
    let [pending, typeBytes] = [Buffer.alloc(0), 0];
    session.on("data", (bytes) => client.write(bytes));
    client.on("error", () => {}).on("close", () => session.destroy());
    // The engine takes whole messages only. All but the first start with a byte for their type.
    client.on("data", (chunk) => {
      if (chunk.equals(TLS_REQUEST)) return void client.write("N");
      pending = Buffer.concat([pending, chunk]);
      let end = 0;
      while (end + typeBytes + 4 <= pending.length) {
        const next = end + typeBytes + pending.readInt32BE(end + typeBytes);
        if (next > pending.length) break;
        [end, typeBytes] = [next, 1];
      }
      if (end > 0) session.write(pending.subarray(0, end));
      pending = pending.subarray(end);
    });
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    location: { url: `postgres://postgres@127.0.0.1:${server.address().port}/postgres` },
    drop: async () => (server.close(), await engine.stop(), drop()),
  };
}

/** A database to scan, filled by `setup`. */
export function useDatabase(setup: string) {
  let source;
  const from = () => source.location.url;

  async function sql(text) {
    const client = new pg.Client(from());
    await client.connect();
    return (await client.query(text).finally(() => client.end())).rows;
  }

  beforeAll(async () => {
    source = await (POSTGRES_URL ? newPostgres() : embeddedSource());
    await sql(setup);
  });
  afterAll(() => source.drop());
  return { from, sql };
}

/** Such a database, and an Assay that is empty at the start of each test. */
export function useSource(setup: string) {
  let assay, folder;
  const { from, sql } = useDatabase(setup);

  beforeAll(async () => {
    assay = await startAssay();
    folder = mkdtempSync(join(tmpdir(), "assay-scan-"));
  });
  beforeEach(() => assay.reset());
  afterAll(async () => {
    await assay.stop();
    rmSync(folder, { recursive: true });
  });

  const cli = (args, options = {}) =>
    runCli(args, { ...options, env: { ASSAY_URL: assay.url, ASSAY_SCAN_FROM: from() } });

  function scan(assets, flags = [], name = "checks.yaml") {
    writeFileSync(join(folder, name), typeof assets === "string" ? assets : stringify({ assets }));
    return cli(["scan", join(folder, name), ...flags]);
  }

  /** The results of a scan that must succeed. */
  async function results(table, checks, flags = []) {
    const keyed = checks.map((check, index) => ({ key: `check_${index}`, ...check }));
    const { stdout, stderr } = await scan([{ table, id: "scanned", checks: keyed }], ["--json", ...flags]);
    expect(stderr).toBe("");
    return JSON.parse(stdout).results;
  }

  const query = (document, variables = {}) => assay.query(document, variables);
  const stored = (text) => assay.dataSource.query(text);
  return { from, stored, database: () => new URL(from()).pathname.slice(1), sql, cli, scan, results, query };
}

/** Passed, failed, miscast, empty and ignored; or, for a result without counts, its outcome and message. */
export function countsOf({ passed, failed, miscast, empty, ignored, outcome, message }) {
  return passed === undefined ? `${outcome}: ${message}` : [passed, failed, miscast, empty, ignored];
}
