import { once } from "node:events";
import { Duplex } from "node:stream";
import { Worker } from "node:worker_threads";

const TERMINATE = "X".charCodeAt(0);

/** Stands in for the socket of a `pg` client, so that the embedded database gets the same driver and SQL. */
class WorkerSocket extends Duplex {
  private readonly receive = (data: Uint8Array): void => {
    this.push(Buffer.from(data.buffer, data.byteOffset, data.length));
  };

  constructor(private readonly worker: Worker) {
    super();
    worker.on("message", this.receive);
  }

  connect(): void {
    process.nextTick(() => this.emit("connect"));
  }

  setNoDelay(): void {}
  ref(): void {}
  override _read(): void {}

  override _writev(chunks: { chunk: Buffer }[], done: () => void): void {
    const request = Buffer.concat(chunks.map(({ chunk }) => chunk));
    // The one session outlives any client, so a goodbye is not passed on.
    if (request[0] !== TERMINATE) this.worker.postMessage(request);
    done();
  }

  override _final(done: () => void): void {
    done();
    this.destroy();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.worker.off("message", this.receive);
    done(error);
  }
}

export interface Engine {
  /** There is one session, so only one socket may be open at a time. */
  socket(): Duplex;
  stop(): Promise<void>;
}

export async function startEngine(folder: string): Promise<Engine> {
  const worker = startWorker(folder);
  await once(worker, "message");
  return {
    socket: () => new WorkerSocket(worker),
    stop: async () => {
      worker.postMessage(null);
      await once(worker, "exit");
    },
  };
}

function startWorker(workerData: string): Worker {
  if (import.meta.url.endsWith(".js"))
    return new Worker(new URL("worker.js", import.meta.url), { workerData });
  // From the sources, a worker needs a TypeScript loader of its own.
  const source = JSON.stringify(new URL("worker.ts", import.meta.url).href);
  const load = `require("node:module").createRequire(${source})("tsx/esm/api").tsImport(${source}, ${source})`;
  return new Worker(load, { eval: true, workerData });
}
