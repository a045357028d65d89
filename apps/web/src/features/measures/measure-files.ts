import { call, type Reply } from "../../api";
import { fileText } from "../../forms";

export type Catalog = Reply<"GET /api/measures">;
export type Measured = Reply<"POST /api/measures">[number] & { file: string };

interface Batch {
  bytes: number;
  texts: { file: string; text: string }[];
}

/** Measures every file that can be measured, and says what is wrong with each of the others. */
export async function measureFiles(files: readonly File[]): Promise<{ measured: Measured[]; faults: string[] }> {
  const { limits } = await call("GET /api/measures", {});
  const mostBytes = limits.megabytes * 1024 * 1024;
  const faults: string[] = [];
  // An optional part starts anew for each request, so files share one while they fit.
  const batches: Batch[] = [];
  for (const file of files) {
    try {
      if (file.size > mostBytes) throw new Error(`Can't read ${file.name}: it is larger than ${limits.megabytes} MB.`);
      const text = await fileText(file);
      const last = batches.at(-1);
      const fits = last && last.texts.length < limits.texts && last.bytes + file.size <= mostBytes;
      const batch = fits ? last : { bytes: 0, texts: [] };
      if (!fits) batches.push(batch);
      batch.bytes += file.size;
      batch.texts.push({ file: file.name, text });
    } catch (error) {
      faults.push((error as Error).message);
    }
  }
  const measured: Measured[] = [];
  for (const { texts } of batches) {
    try {
      const all = await call("POST /api/measures", { body: { texts: texts.map(({ text }) => text) } });
      measured.push(...all.map((each, at) => ({ file: texts[at]?.file as string, ...each })));
    } catch (error) {
      faults.push(`Can't measure ${texts.map(({ file }) => file).join(", ")}: ${(error as Error).message}`);
    }
  }
  return { measured, faults };
}
