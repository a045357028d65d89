export {
  type Choice,
  checkAnswer,
  choice,
  type Fields,
  type Form,
  type Json,
  jsonSchema,
  openCases,
  record,
  sampleAnswer,
  wordFields,
} from "./form";
export {
  type Act,
  type Beliefs,
  type Confession,
  type Decision,
  type Game,
  type Inquiry,
  type Outcome,
  type OutcomeInfo,
  type OutcomeInput,
  type OwnPrompt,
  outcomeInfoSchema,
  type Poll,
  type Series,
  type SimulatedPlayer,
  type Term,
} from "./game";
export { advance, begin, chance, type Deal, forkAt, type Match, stepsLeftIn, withProbes } from "./match";
export { nameWithSeat, quotedUnlessPlain } from "./names";
export { coverageOf, lastProbes, pollAnswer, probeAnswer } from "./probes";
export { moveOf, REPLY_FORM, replyIn, replyMove } from "./speech";
export { eventsOf, graft, JUDGE, retold, segmentFrom, throughRound, type View, viewOf } from "./transcript";
export {
  type EventBody,
  type EventDraft,
  type EventOf,
  type GameEvent,
  type Move,
  type Moves,
  type Predicate,
  type ProbeAnswer,
  type Reasoning,
  type Refinement,
  type Result,
  type Seat,
  type SeatInfo,
  type Segment,
  type Stage,
  type Step,
  seatInfoSchema,
  type Transcript,
  transcriptSchema,
  type Utterance,
} from "./transcript-schema";
