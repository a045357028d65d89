/** Like `Promise.all`, but after a failure it still waits for the rest: they are paid calls on their way to the journal. */
export async function together<const Work extends readonly unknown[]>(
  work: Work,
): Promise<{ -readonly [Key in keyof Work]: Awaited<Work[Key]> }> {
  await Promise.allSettled(work);
  return Promise.all(work);
}
