export { type Budget, budgetSpentError, localBudget, type Settle } from "./budget";
export {
  type Asker,
  type CallRecord,
  type CallSettings,
  type Checked,
  callRecordSchema,
  callSettingsSchema,
  type Journal,
  type JournaledCall,
  type JsonSchema,
  type Message,
  type NextMessage,
  type Place,
  placeSchema,
  type Question,
  type SimulatedBias,
} from "./call";
export { sampleQuestion } from "./capabilities";
export { connectionTestSchema } from "./catalog";
export { billedSchema, DEFAULT_TEMPERATURE } from "./dialect";
export {
  entriesSchema,
  entryOf,
  entrySchema,
  type ModelEntry,
  modelEntrySchema,
  modelOf,
  orEntry,
  type WithEntries,
} from "./entry";
export { PauseError, StoppedError } from "./errors";
export { type Fixed, type FixedSettingsStore, fixedBy, SYSTEM_ROLE } from "./fixed";
export { createGateway, type Gateway, type GatewayOptions, type ModelSession } from "./gateway";
export { hubNeeds, sizeInWords } from "./hub/needs";
export type { HubModelRunner } from "./hub/servers";
export type { SharedSlots, Urgency } from "./limiter";
export { promptLength, toChatMessage, withLastPart, withSystemPart } from "./messages";
export { costOf, type Price, priceOf, priceSchema } from "./prices";
export {
  checkEntry,
  checkModel,
  type Environment,
  isFromHub,
  listProviders,
  type ProviderStatus,
  providerOf,
  providerStatusSchema,
} from "./providers";
export { nameOf, withEntry } from "./question";
export { givesLogprobs, LEAST_MEAN_COVERAGE, readingQuestion, startAlike } from "./readings";
export { reasoningAllowance } from "./reasoning";
export type { Activity } from "./run-state";
export { textsToScore } from "./scores";
export { biasAgainst, biasIn, isSimulated, type PlantedBias } from "./simulated";
