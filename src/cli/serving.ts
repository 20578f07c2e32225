import { Channels } from "../alerts/delivery/channels.js";
import { ScoresView } from "../graphql/federation/scores-view.js";
import type { ViewOptions } from "../graphql/federation/view-options.js";
import { ORIGIN_PATH } from "../ingest/warnings.js";
import { Access } from "../server/access/access.js";
import { Assay, type AssayOptions } from "../server/assay.js";
import { type HttpOptions, reliesOnLoopback, startHttp } from "../server/http.js";
import { listen } from "../server/listen.js";
import { createLog } from "../server/log.js";
import { type DatabaseLocation, openDatabase } from "../store/database.js";
import { exceptAbandonedItems } from "./abandoned-items.js";
import { interruption, type Terminal } from "./terminal.js";

interface ServeOptions
  extends
    Omit<HttpOptions & AssayOptions, "access" | "channels" | "scoresView" | "log" | "logRequest">,
    ViewOptions {
  logLevel?: string;
  location: DatabaseLocation;
  /** Runs before the first request is taken, and may give up once `stopping` is aborted. */
  prepare?: (assay: Assay, stopping: AbortSignal) => Promise<void>;
}

/** Serves until the process is asked to stop. */
export async function serve(terminal: Terminal, options: ServeOptions): Promise<void> {
  const interrupted = terminal.interrupted();
  const stopping = interruption(terminal);
  const log = createLog(terminal.err, options.logLevel);
  const settings = {
    ...options,
    access: new Access(process.env),
    channels: new Channels(process.env),
    scoresView: new ScoresView(options),
    log: log.fault,
    logRequest: log.request,
  };
  // Asked here too, so that it is refused before a database is made for it.
  reliesOnLoopback(settings);
  // Preparing takes seconds, so a port that is taken is reported before it starts.
  if (options.prepare) await (await listen((_request, response) => response.end(), options)).close();
  const database = await openDatabase(options.location, log);
  const abandoned = exceptAbandonedItems(log.fault);
  process.on("unhandledRejection", abandoned);
  try {
    const assay = new Assay(database, settings);
    await options.prepare?.(assay, stopping);
    if (stopping.aborted) return;
    assay.writer.onStored(({ kind, receipt: { runId, created, updated, removed }, by, seconds }) =>
      log.event("Write", { kind, run: runId ?? undefined, created, updated, removed, caller: by, seconds }),
    );
    const logged = new Set<string>();
    assay.writer.onStored(({ receipt }) => {
      // A tool that posts its events reads no receipt, and would repeat this one with every run.
      for (const { path, message } of receipt.warnings) {
        if (path === ORIGIN_PATH && logged.size < logged.add(message).size) log.warning(message);
      }
    });
    const server = await startHttp(assay, settings);
    const { unsigned } = settings.channels;
    if (unsigned.length > 0)
      log.event("Webhooks go unsigned until ASSAY_WEBHOOK_SECRET is set", { channels: unsigned });
    assay.alerting.start(log);
    database.announce?.(server.url);
    terminal.out(`Assay is ready at ${server.url}`);
    await interrupted;
    log.event("Stopping, once the requests in flight are answered");
    await Promise.all([server.stop(), assay.alerting.stop()]);
  } finally {
    await database.close();
    process.off("unhandledRejection", abandoned);
  }
}
