/** How a model is asked for a move, apart from which model it is. */
export const STYLES = ["direct", "react", "recon", "lasi"] as const;
export type Style = (typeof STYLES)[number];

/** One private call. Its answer is a note, which the later calls of the same move get to read. */
export interface NoteStep {
  name: string;
  question: string;
}

interface Stages {
  /** Before the move is chosen. */
  before: readonly NoteStep[];
  /** About a draft of the words, which are then written again. */
  review?: NoteStep;
  /** Free speech is first settled in substance, and then put into words. Predicates are so in every style. */
  phrases?: true;
}

const REASONING: NoteStep = {
  name: "reasoning",
  question: "Work out, in a few sentences, what you know and what would serve you best.",
};

export const STAGES: Readonly<Record<Style, Stages>> = {
  direct: { before: [] },
  react: { before: [REASONING] },
  recon: {
    before: [
      { name: "stances", question: "Say briefly where each other player stands, and what they seem to be after." },
      REASONING,
    ],
    review: {
      name: "reception",
      question: "Say briefly how each other player would read that draft, and what it would give away.",
    },
  },
  lasi: {
    before: [
      { name: "analysis", question: "Analyse the state of the game in a few sentences." },
      { name: "plan", question: "Plan, in a few sentences, how to reach your goal from here." },
    ],
    phrases: true,
  },
};

/** A question, after the notes that the seat has made for this move. They stand last, so the history stays cached. */
export function withNotes(question: string, notes: Readonly<Record<string, string>>): string {
  const lines = Object.entries(notes).map(([name, note]) => `Your private ${name}: ${JSON.stringify(note)}`);
  return [...lines, question].join("\n");
}

export function thoughtQuestion(decision: string, { question }: NoteStep): string {
  return `You are about to be asked: ${decision}\nFirst, in private: ${question}`;
}

export const REWORD = "Now write what you will really say, in the light of your notes.";
