import type { Routes } from "../api/route";

export type AnnotationEndpoints = Record<never, never>;

export const ANNOTATION_ROUTES: Routes<AnnotationEndpoints> = {};
