"use client";

import type { ReactNode } from "react";
import { Annotation } from "../annotation";
import { ValidationPage } from "../validation";
import { useCollection } from "./collection-frame";

export function CollectionAnnotation(): ReactNode {
  return <Annotation runId={useCollection().id} />;
}

export function CollectionValidation(): ReactNode {
  const { id, name } = useCollection();
  return <ValidationPage runId={id} name={name} />;
}
