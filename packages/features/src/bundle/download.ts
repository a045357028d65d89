import { createWriteStream } from "node:fs";
import { mkdtemp, open, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { Context } from "@ceteris/runner";
import yazl from "yazl";
import { exportRun } from "./export";
import { MANIFEST, readManifest } from "./manifest";

/** A run's bundle as one zip. It is whole on disk before any of it is sent, so a refusal is a reply and not a broken file. */
export async function downloadOf(context: Context, id: string): Promise<Response> {
  const scratch = await mkdtemp(join(tmpdir(), "ceteris-export-"));
  try {
    const { folder, study } = await exportRun(context, id, join(scratch, "bundle"));
    const zip = new yazl.ZipFile();
    for (const path of [MANIFEST, ...Object.keys((await readManifest(folder)).files)])
      zip.addFile(join(folder, path), `${study}/${path}`);
    const output = zip.outputStream as Readable;
    zip.on("error", (error) => output.destroy(error)).end();
    await pipeline(output, createWriteStream(`${folder}.zip`));
    // An open file can still be read once it is removed, so a download that is given up leaves nothing behind.
    const file = await open(`${folder}.zip`);
    const headers = {
      "content-type": "application/zip",
      "content-disposition": `attachment; filename*=UTF-8''${encodeURIComponent(study)}.zip`,
      "cache-control": "no-store",
    };
    return new Response(Readable.toWeb(file.createReadStream()) as ReadableStream, { headers });
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
