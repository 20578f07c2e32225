import { spawnSync } from "node:child_process";
import { afterEach, describe, expect, it, vi } from "vitest";
import { PostgresAddress } from "../../src/postgres/address.js";
import { runCli, startCli } from "../support/cli.js";
import { POSTGRES_URL as PGBOUNCER } from "../support/database.js";

// .ci/connections starts this server. Its certificate is self-signed, for the name localhost alone.
const { ASSAY_TEST_TLS_PORT: PORT, ASSAY_TEST_TLS_FOLDER: FOLDER } = process.env;
const IS_ENCRYPTED = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()";

const urlOf = (who, query) =>
  `postgres://${who}:${PORT}/postgres?${query.replace(/\w+\.crt/, `${FOLDER}/$&`)}`;

async function withAssay(url) {
  const connected = await new PostgresAddress(url, "--from").connect("test").catch(() => undefined);
  if (!connected) return { outcome: "refused", warns: false };
  const { rows } = await connected.client.query(IS_ENCRYPTED).finally(() => connected.client.end());
  return { outcome: rows[0].ssl ? "encrypted" : "plain", warns: connected.warning !== undefined };
}

function withPsql(url) {
  const { status, stdout, error } = spawnSync("psql", ["-XAtc", IS_ENCRYPTED, url], { encoding: "utf8" });
  if (error) throw error;
  return status === 0 ? { t: "encrypted", f: "plain" }[stdout.trim()] : "refused";
}

afterEach(() => vi.unstubAllEnvs());

it.each([
  ["sslmode=required", "must be one of disable, allow"],
  ["sslmode=require&sslrootcert=/no/such.crt", "cannot be read (ENOENT)"],
  ["sslmode=verify-ca&sslrootcert=/dev/null", "PEM"],
  ["sslmode=require&sslrootcert=system", "needs sslmode=verify-full"],
])("refuses %s", (query, words) => {
  expect(() => new PostgresAddress(`postgres://127.0.0.1:1/none?${query}`, "--from")).toThrow(words);
});

describe.skipIf(!PORT)("an address", () => {
  it.each([
    ["assay@localhost", "", "encrypted", false],
    ["assay@localhost", "sslmode=disable", "plain", false],
    ["tls_only@localhost", "sslmode=disable", "refused", false],
    ["assay@localhost", "sslmode=allow", "plain", true],
    ["tls_only@localhost", "sslmode=allow", "encrypted", true],
    ["assay@localhost", "sslmode=prefer", "encrypted", true],
    ["plain_only@localhost", "sslmode=prefer", "plain", true],
    ["assay@localhost", "sslmode=prefer&sslrootcert=other.crt", "plain", true],
    ["assay@localhost", "sslmode=require", "encrypted", true],
    ["plain_only@localhost", "sslmode=require", "refused", false],
    ["assay@127.0.0.1", "sslmode=require&sslrootcert=server.crt", "encrypted", false],
    ["assay@localhost", "sslmode=require&sslrootcert=other.crt", "refused", false],
    ["assay@localhost", "sslmode=verify-ca", "refused", false],
    ["assay@127.0.0.1", "sslmode=verify-ca&sslrootcert=server.crt", "encrypted", false],
    ["assay@localhost", "sslmode=verify-ca&sslrootcert=other.crt", "refused", false],
    ["assay@localhost", "sslmode=verify-full", "refused", false],
    ["assay@localhost", "sslmode=verify-full&sslrootcert=server.crt", "encrypted", false],
    ["assay@127.0.0.1", "sslmode=verify-full&sslrootcert=server.crt", "refused", false],
  ])("for %s with %j is %s, as with psql", async (who, query, outcome, warns) => {
    expect(await withAssay(urlOf(who, query))).toEqual({ outcome, warns });
    expect(withPsql(urlOf(who, query))).toBe(outcome);
  });

  it("takes from the variables what it does not say itself", async () => {
    const outcome = async (query) => (await withAssay(urlOf("assay@localhost", query))).outcome;
    vi.stubEnv("PGSSLMODE", "verify-full");
    expect([await outcome(""), await outcome("sslmode=require")]).toEqual(["refused", "encrypted"]);
    vi.stubEnv("PGSSLROOTCERT", `${FOLDER}/server.crt`);
    expect(await outcome("")).toBe("encrypted");
  });

  it.each([
    ["ssl=true", "refused"],
    ["ssl=0", "plain"],
    ["sslmode=no-verify", "encrypted"],
    ["sslrootcert=other.crt", "refused"],
  ])("keeps pg's meaning of %s", async (query, outcome) => {
    expect(await withAssay(urlOf("assay@localhost", query))).toMatchObject({ outcome });
  });

  it("falls back on a server without TLS only if it may", async () => {
    expect(await withAssay(`${PGBOUNCER}?sslmode=prefer`)).toEqual({ outcome: "plain", warns: true });
    expect(await withAssay(`${PGBOUNCER}?sslmode=require`)).toMatchObject({ outcome: "refused" });
  });

  it("may name a Unix socket, where sslmode does not apply", async () => {
    for (const url of [
      `postgres://assay:unused@/postgres?host=${FOLDER}&port=${PORT}&sslmode=require`,
      `postgresql:///postgres?host=${FOLDER}&port=${PORT}&user=assay`,
      `postgres://assay@${encodeURIComponent(FOLDER)}:${PORT}/postgres`,
    ]) {
      expect(await runCli(["migrate", "--database-url", url])).toMatchObject({ status: 0 });
      expect(await runCli(["scan", "--suggest", "--from", url])).toMatchObject({ status: 0, stderr: "" });
    }
  });

  it("gets one warning from a server or a scan with sslmode=require", async () => {
    const url = urlOf("tls_only:s3cret@localhost", "sslmode=require");
    const server = startCli(["serve", "--port", "0", "--database-url", url]);
    expect((await fetch(new URL("/readyz", await server.url()))).status).toBe(200);
    for (const { status, stderr } of [
      await server.stop(),
      await runCli(["scan", "--suggest", "--from", url]),
    ]) {
      expect([status, stderr.match(/is not verified/g)?.length]).toEqual([0, 1]);
      expect(stderr).not.toContain("s3cret");
    }
  });

  it.each([
    [urlOf("assay@localhost", "sslmode=verify-full"), /self.signed certificate; name .* with sslrootcert/],
    [`${PGBOUNCER}?options=-c%20search_path%3Dassay`, /startup parameter.* with --schema/],
  ])("is refused with the fix: %#", async (url, words) => {
    expect(await runCli(["migrate", "--database-url", url])).toMatchObject({
      status: 3,
      stderr: expect.stringMatching(words),
    });
  });
});
