"use client";

import type { Collection } from "@ceteris/lab/imports";
import { useSelectedLayoutSegment } from "next/navigation";
import { createContext, type ReactNode, use } from "react";
import { useApi } from "../api/queries";
import { counted } from "../format/numbers";
import { SourceContext } from "../saving/source";
import { PageHead } from "../ui/page-head";
import { Loaded } from "../ui/states";
import { Tabs } from "../ui/tabs";
import { Tag } from "../ui/tags";
import { collectionPath } from "./paths";

const FURTHER_TABS = [
  ["validation", "Measures and politeness"],
  ["annotation", "Annotation"],
] as const;

const CollectionContext = createContext<Collection | null>(null);

export function useCollection(): Collection {
  const collection = use(CollectionContext);
  if (!collection) throw new Error("This view belongs under a collection.");
  return collection;
}

export function CollectionFrame({ name, children }: { name: string; children: ReactNode }): ReactNode {
  const query = useApi("GET /api/imports/{name}", { name });
  const segment = useSelectedLayoutSegment();
  const tabs = [
    { label: "Games", href: collectionPath(name), current: segment === null || segment === "games" },
    ...FURTHER_TABS.map(([tab, label]) => ({
      label,
      href: `${collectionPath(name)}/${tab}`,
      current: segment === tab,
    })),
  ];
  return (
    <Loaded query={query}>
      {(collection) => (
        <CollectionContext value={collection}>
          <SourceContext value={{ study: name, simulated: false }}>
            <PageHead trail={[["Imports", "/imports"]]} title={name} tags={<Tag>Imported</Tag>}>
              {counted(collection.games, "game")} · {counted(collection.utterances, "public utterance")} · from{" "}
              {collection.formats.join(", ")}
            </PageHead>
            <Tabs label="Collection" tabs={tabs} />
            {children}
          </SourceContext>
        </CollectionContext>
      )}
    </Loaded>
  );
}
