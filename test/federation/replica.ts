import { Access } from "../../src/server/access/access.js";
import { Assay } from "../../src/server/assay.js";
import { startHttp } from "../../src/server/http.js";

export const TOKEN = "secret";

/** A second server on a test's database, which asks for TOKEN and can be stopped alone. */
export function startReplica({ dataSource }, options) {
  const access = new Access({ ASSAY_READ_TOKENS: `gateway:${TOKEN}` });
  const settings = { host: "127.0.0.1", port: 0, log: console.error, access, ...options };
  return startHttp(new Assay({ dataSource }, settings), settings);
}
