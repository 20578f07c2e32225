export interface Holder {
  pid?: number;
  /** The GraphQL address, when the holder is a server. */
  url?: string;
}

/** Another process has the embedded database open. */
export class DatabaseInUseError extends Error {
  override readonly name = "DatabaseInUseError";

  constructor(
    folder: string,
    readonly holder: Holder,
  ) {
    const who = holder.url === undefined ? "another Assay command" : `the server at ${holder.url}`;
    const pid = holder.pid === undefined ? "" : ` (process ${holder.pid})`;
    super(`The database in ${folder} is in use by ${who}${pid}. Stop it first, or use another --data-dir.`);
  }
}
