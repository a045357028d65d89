/** Like `Promise.all`, but after a failure it still waits for the rest: they are paid calls on their way to the journal. */
export async function together<T>(work: readonly T[]): Promise<Awaited<T>[]> {
  await Promise.allSettled(work);
  return Promise.all(work);
}
