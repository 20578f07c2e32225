import { Duplex } from "node:stream";
import { MessageChannel, type MessagePort, type Worker } from "node:worker_threads";

type Done = (error?: Error | null) => void;

/** What `pg` takes for a TCP socket, carrying PostgreSQL's wire protocol to the worker instead. */
export class WorkerSocket extends Duplex {
  private readonly port: MessagePort;

  constructor(worker: Worker) {
    super();
    const { port1, port2 } = new MessageChannel();
    this.port = port1;
    port1.on("message", (bytes: Uint8Array) => this.push(bytes));
    port1.on("close", () => this.destroy());
    worker.postMessage(port2, [port2]);
  }

  connect(): void {
    process.nextTick(() => this.emit("connect"));
  }

  setNoDelay(): void {}

  ref(): void {}

  override _read(): void {}

  /** `pg` corks the messages of one statement, so they cross to the worker together. */
  override _writev(writes: { chunk: Buffer }[], done: Done): void {
    // A copy of its own, since a small Buffer shares its memory with others and cannot be transferred.
    const request = new Uint8Array(Buffer.concat(writes.map(({ chunk }) => chunk)));
    this.port.postMessage(request, [request.buffer]);
    done();
  }

  override _final(done: Done): void {
    done();
    this.destroy();
  }

  override _destroy(error: Error | null, done: Done): void {
    this.port.close();
    done(error);
  }
}
