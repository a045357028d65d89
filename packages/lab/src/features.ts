import { type Feature, install } from "@ceteris/runner";
import * as listed from "./feature-list";

export const FEATURES: Feature[] = Object.values(listed);

install(...FEATURES);
