// A scene's lists can be many megabytes, so they are kept apart from the rest of the form, and written only when they change.

import { type DraftStore, tabStore } from "../../../forms";
import type { Draft } from "./draft";
import { fileOf, fromFile, type ListFile, listsKey, listsOf, withLists, withoutLists } from "./scene/lists";

type KeptLists = [key: string, list: unknown[], file?: ListFile][];

const [drafts, stored] = [tabStore<Draft>(), tabStore<KeptLists>()];

/** Lists that are too large for the browser's storage last only until a reload, and are then dropped again. */
const held = new Map<string, { version: string; lists: KeptLists }>();

export const STUDY_DRAFTS: DraftStore<Draft> = {
  read(key): Draft | undefined {
    const [draft, lists = []] = [drafts.read(key), held.get(key)?.lists ?? stored.read(`${key} lists`)];
    return (
      draft && withLists(draft, Object.fromEntries(lists.map(([part, list, file]) => [part, fromFile(list, file)])))
    );
  },
  write(key, draft): void {
    drafts.write(key, draft && withoutLists(draft));
    if (!draft) held.delete(key);
    else if (held.get(key)?.version === listsKey(draft)) return;
    else {
      const lists: KeptLists = Object.entries(listsOf(draft)).map(([part, list]) => [part, list, fileOf(list)]);
      held.set(key, { version: listsKey(draft), lists });
    }
    stored.write(`${key} lists`, held.get(key)?.lists);
  },
};
