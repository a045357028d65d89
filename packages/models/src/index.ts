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
export { errorCode, InputError, type PauseCause, PauseError, StoppedError } from "./errors";
export type { Budget, SharedSlots } from "./shared";
