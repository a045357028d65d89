import type { BackendFactory, IQueueBackend } from "bullmq";

/** Where BullMQ keeps its jobs. */
export interface Broker {
  backend: BackendFactory<IQueueBackend, unknown>;
  /** Connections for adding and counting, and for workers. */
  producer: unknown;
  consumer: unknown;
  /** How long a job stays with a worker that has gone silent. */
  lockMs: number;
  /** Reports a lasting loss of the connection as a pause. */
  guard<T>(work: () => Promise<T>): Promise<T>;
  /** Gives back the space that a queue's finished jobs took. */
  tidy(queue: string): Promise<void>;
  close(): Promise<void>;
}

export const SHARED_LOCK_MS = 6000;
