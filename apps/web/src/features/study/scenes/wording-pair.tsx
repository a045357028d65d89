import type { Wording } from "@ceteris/features/study";
import { ScrollText } from "lucide-react";
import type { ReactNode } from "react";
import { paths } from "../../../navigation/paths";
import { Link, useHasServer } from "../../../ui";
import { WordDiff } from "../../../ui/word-diff";
import { LongText } from "./long-text";
import styles from "./scenes.module.css";

export interface Side extends Wording {
  arm: string;
  answers: ReactNode;
}

function Answered({ arm, replay, replies, answers, subject }: Side & { subject: string }): ReactNode {
  // A shared site has the replay, but not its calls.
  const [shown, query] = useHasServer() ? ["Prompts", { calls: 1 }] : ["Replay"];
  return (
    <div className="stack tight">
      {replies.map(({ speaker, text }, index) => (
        <p key={index} className={styles.reply} data-reply={arm}>
          {speaker && <strong>{speaker}: </strong>}
          <LongText text={text} />
        </p>
      ))}
      <div className="row">
        <div data-answer={arm}>{answers}</div>
        <Link
          className="button quiet small"
          href={paths.replay(replay, query)}
          aria-label={`${shown} of ${subject} in ${arm}`}
        >
          <ScrollText /> {shown}
        </Link>
      </div>
    </div>
  );
}

/** One treated turn in two arms: each wording, with the replies and answers that it got. */
export function WordingPair({ before, after, subject }: { before: Side; after: Side; subject: string }): ReactNode {
  return (
    <WordDiff
      before={before.words}
      after={after.words}
      names={[before.arm, after.arm]}
      below={[
        <Answered key="before" {...before} subject={subject} />,
        <Answered key="after" {...after} subject={subject} />,
      ]}
    />
  );
}
