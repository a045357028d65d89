// The queues' contracts. A job holds only ids, and can run twice without harm.

export type RunJob =
  | { kind: "baseline"; runId: string; number: number }
  | { kind: "replay"; runId: string; replayId: string }
  | { kind: "task"; runId: string; number: number };

/** Throwing only ends the job: the tables say what is unfinished. */
export type Processor = (job: RunJob) => Promise<void>;

export interface RunWorker {
  /** Takes no more jobs, and waits for the active ones. */
  close(): Promise<void>;
}

/** One queue a run. */
export interface Queues {
  /** Skips a job that is already waiting or active. Baselines are taken first, and each kind in the order added. */
  add(runId: string, jobs: readonly RunJob[]): Promise<void>;
  /** In memory, jobs that wait go on only when a whole `wave` of them can. */
  work(runId: string, concurrency: number, processor: Processor, wave?: number): Promise<RunWorker>;
  /** Jobs waiting or active. */
  size(runId: string): Promise<number>;
  /** Drops every job, active ones too. */
  clear(runId: string): Promise<void>;
  /** Lets go of every connection without waiting for active jobs, which on Redis return to the queue when their locks lapse. */
  close(): Promise<void>;
}

export function jobId(job: RunJob): string {
  return job.kind === "replay" ? `replay-${job.replayId}` : `${job.kind}-${job.number}`;
}
