// A model of a disk under one folder. It knows what has been flushed, and writes out what a power cut could leave.
import fs from "node:fs";
import { join } from "node:path";
import { vi } from "vitest";

const SECTOR = 4096;

const identity = (path: string) => {
  const { ino, birthtimeNs } = fs.statSync(path, { bigint: true });
  return `${ino} ${birthtimeNs}`;
};

const entriesOf = (folder: string) =>
  fs
    .readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => name !== "locks")
    .map((entry) => ({ name: entry.name, isFolder: entry.isDirectory(), id: identity(join(folder, entry.name)) }));

export function watchDisk(root: string) {
  const flushed = new Map();
  /** What a flush that begins now makes safe. */
  const covered = (fd: number) => {
    const path = `/proc/self/fd/${fd}`;
    return [identity(path), fs.fstatSync(fd).isDirectory() ? entriesOf(path) : fs.readFileSync(path)];
  };
  let order = 0;
  const keep = (turn: number, [id, content]) => {
    if (turn > (flushed.get(id)?.turn ?? 0)) flushed.set(id, { turn, content });
  };
  vi.spyOn(fs, "fsyncSync").mockImplementation((fd) => keep(++order, covered(fd)));
  vi.spyOn(fs, "fsync").mockImplementation(async (fd, done) => {
    const [turn, state] = [++order, covered(fd)];
    await new Promise(setImmediate);
    keep(turn, state);
    done(null);
  });

  /** Each name and each sector that was not flushed is there only if `survives` says so for its path. */
  function cut(to: string, survives: (path: string) => boolean, from = root, id = identity(root)) {
    fs.mkdirSync(to, { recursive: true, mode: 0o700 });
    const present = fs.existsSync(from) ? entriesOf(from) : [];
    const entries = [...(flushed.get(id)?.content ?? []), ...present.filter(({ name }) => survives(join(from, name)))];
    for (const entry of new Map(entries.map((each) => [each.name, each])).values()) {
      const path = join(from, entry.name);
      if (entry.isFolder) {
        cut(join(to, entry.name), survives, path, entry.id);
        continue;
      }
      const old = flushed.get(entry.id)?.content ?? Buffer.alloc(0);
      const now = present.some((each) => each.id === entry.id) ? fs.readFileSync(path) : old;
      const left = Buffer.concat([old], survives(path) ? now.length : old.length);
      for (let at = 0; at < Math.min(now.length, left.length); at += SECTOR)
        if (survives(path)) now.copy(left, at, at, at + SECTOR);
      fs.writeFileSync(join(to, entry.name), left);
    }
  }
  return { cut };
}
