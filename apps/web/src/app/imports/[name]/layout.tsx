import type { ReactNode } from "react";
import { CollectionFrame } from "../../../features/import/collection-frame";
import { type NamedProps, nameIn, titledByName } from "../../../navigation/named-layout";

export const generateMetadata = titledByName;

export default async function CollectionLayout(props: NamedProps): Promise<ReactNode> {
  return <CollectionFrame name={await nameIn(props)}>{props.children}</CollectionFrame>;
}
