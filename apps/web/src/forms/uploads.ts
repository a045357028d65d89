import type { LlmafiaFiles } from "@ceteris/features/import";

/** A file with its place in what was dropped or picked. */
export interface Found {
  path: string;
  file: File;
}

/** One game's files, sent in one request. */
export interface Upload {
  label: string;
  files: Found[];
}

/** The rest of such a folder can hold its players' real names, and never leaves the browser. */
const LLMAFIA: readonly string[] = [
  "config.json",
  "public_manager_chat.txt",
  "public_daytime_chat.txt",
  "public_nighttime_chat.txt",
  "who_wins.txt",
] satisfies LlmafiaFiles;

/** Werewolf Arena's game_logs.json holds only its prompts. */
const MAY_BE_LOG = /^(?!\.|game_logs\.json$).*\.(log|json)$/i;

const folderOf = ({ path }: Found): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));
const isLlmafia = ({ file }: Found): boolean => LLMAFIA.includes(file.name);

/** As the command does it: a file given by itself is always tried, and of a folder only what may be a log. */
export function uploadsOf(found: readonly Found[]): Upload[] {
  const games = new Set(found.filter((each) => isLlmafia(each) && each.path.endsWith(".txt")).map(folderOf));
  const folders = [...games].map((folder) => ({
    label: folder || "LLMafia's files",
    files: found.filter((each) => folderOf(each) === folder && isLlmafia(each)),
  }));
  function isTried(each: Found): boolean {
    const [loose, mayBeLog] = [folderOf(each) === "", MAY_BE_LOG.test(each.file.name)];
    return games.has(folderOf(each)) ? loose && mayBeLog && !isLlmafia(each) : loose || mayBeLog;
  }
  const files = found.filter(isTried).map((each) => ({ label: each.path, files: [each] }));
  return [...folders, ...files].sort((a, b) => a.label.localeCompare(b.label, "en", { numeric: true }));
}

export function picked(files: FileList | null): Found[] {
  return [...(files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
}

async function within(entry: FileSystemEntry): Promise<Found[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Found[] = [];
  // A folder is listed a batch at a time, until one comes back empty.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return found;
    found.push(...(await Promise.all(batch.map(within))).flat());
  }
}

/** Must be called during the drop, after which the browser empties the transfer. */
export async function dropped({ items, files }: DataTransfer): Promise<Found[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  return entries.length > 0 ? (await Promise.all(entries.map(within))).flat() : picked(files);
}

/** Bytes and not text, so that the server decodes them exactly as it does a file on disk. */
export function encoded({ path, file }: Found): Promise<{ path: string; base64: string }> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ path, base64: /;base64,(.*)$/.exec(reader.result as string)?.[1] ?? "" });
    reader.onerror = () => reject(new Error(`Can't read ${path}: the browser could not open it.`));
    reader.readAsDataURL(file);
  });
}
