export { budgetSpent, localBudget } from "./budget";
export type {
  Asker,
  CallRecord,
  Checked,
  Journal,
  JournaledCall,
  JsonSchema,
  Message,
  Place,
  Question,
  Temperament,
} from "./call";
export type { ConnectionTest } from "./catalog";
export { errorCode, InputError, type PauseCause, PauseError, StoppedError } from "./errors";
export { createGateway, type Gateway, type RunLine } from "./gateway";
export { costOf, type Price, priceOf } from "./prices";
export { checkModel, type Environment, listProviders, type ProviderStatus, providerOf } from "./providers";
export type { Activity } from "./run";
export { textsToScore } from "./scores";
export type { Budget, SharedSlots } from "./shared";
export { isSimulated, SIMULATED_MODELS } from "./simulated";
