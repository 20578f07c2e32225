import { pino } from "pino";

/** Writes each fault as a line of JSON. */
export function errorLog(writeLine: (line: string) => void): (error: unknown) => void {
  const logger = pino(
    { timestamp: pino.stdTimeFunctions.isoTime },
    { write: (line) => writeLine(line.trimEnd()) },
  );
  return (error) => {
    // Only these two: a database error also carries its connection and every value of the statement.
    if (error instanceof Error) logger.error({ stack: error.stack }, error.message);
    else logger.error(String(error));
  };
}
