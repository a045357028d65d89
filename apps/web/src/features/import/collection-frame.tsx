"use client";

import type { Collection } from "@ceteris/features/import";
import { createContext, type ReactNode, use } from "react";
import { useApi } from "../../api";
import { counted } from "../../format";
import { paths } from "../../navigation/paths";
import { KeepOrDelete, RunFrame } from "../../runs";
import { Loaded, Tag } from "../../ui";

const FURTHER_TABS = { validation: "Measures and politeness", annotation: "Annotation" };

const CollectionContext = createContext<Collection | null>(null);

export function useCollection(): Collection {
  const collection = use(CollectionContext);
  if (!collection) throw new Error("This view belongs under a collection.");
  return collection;
}

export function CollectionFrame({ name, children }: { name: string; children: ReactNode }): ReactNode {
  const query = useApi("GET /api/imports/{name}", { name });
  return (
    <Loaded query={query}>
      {(collection) => (
        <CollectionContext value={collection}>
          <RunFrame
            noun="collection"
            source={{ study: name, simulated: false }}
            trail={[["Imports", "/imports"]]}
            title={name}
            tags={<Tag>Imported</Tag>}
            summary={`${counted(collection.games, "game")} · ${counted(collection.utterances, "public utterance")} · from ${collection.formats.join(", ")}`}
            actions={<KeepOrDelete id={collection.id} leaveFor="/imports" />}
            tabs={{ base: paths.collection(name), first: "Games", further: FURTHER_TABS }}
          >
            {children}
          </RunFrame>
        </CollectionContext>
      )}
    </Loaded>
  );
}
