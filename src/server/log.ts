import type { Request, Response } from "express";
import { pino } from "pino";
import type { Caller } from "../model/caller.js";

/** A request as logs and metrics see it: no header, query or body, since any of them can hold a secret. */
export interface Answered {
  method: string;
  route: string;
  status: number;
  seconds: number;
  caller: string | undefined;
}

export interface Log {
  fault(error: unknown): void;
  request(answered: Answered): void;
  warning(message: string): void;
  event(message: string, details?: object): void;
}

/** Writes lines of JSON. Requests that succeed are only logged at the level `debug`. */
export function createLog(writeLine: (line: string) => void, level = "info"): Log {
  const logger = pino(
    { level, timestamp: pino.stdTimeFunctions.isoTime, formatters: { level: (level) => ({ level }) } },
    { write: (line) => writeLine(line.trimEnd()) },
  );
  return {
    fault: (error) => {
      if (!(error instanceof Error)) return logger.error(String(error));
      // Only these: a database error also carries its connection and every value of the statement.
      const { message, code, cause, stack } = error as NodeJS.ErrnoException;
      logger.error({ code, cause: cause instanceof Error ? cause.message : undefined, stack }, message);
    },
    request: (answered) => logger[answered.status < 400 ? "debug" : "info"](answered, "Request"),
    warning: (message) => logger.warn(message),
    event: (message, details = {}) => logger.info(details, message),
  };
}

export function whenAnswered(
  report: (answered: Answered) => void,
): (request: Request, response: Response) => () => void {
  return (request, response) => {
    const start = performance.now();
    const finished = (): void =>
      report({
        method: request.method,
        route: (request.route as { path?: string } | undefined)?.path ?? "other",
        status: response.statusCode,
        seconds: Math.round(performance.now() - start) / 1000,
        caller: (response.locals.assayCaller as Caller | undefined)?.name,
      });
    response.on("finish", finished);
    return () => response.off("finish", finished);
  };
}
