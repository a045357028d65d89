import type { Refinement } from "@ceteris/engine";
import type { ReactNode } from "react";
import { level } from "../format";
import { type Column, Table, Tag } from "../ui";
import styles from "./refiner.module.css";

export interface Line {
  text: string;
  reward: number | null | undefined;
  tags: readonly string[];
  note?: string;
}

interface Props extends Pick<Refinement, "follower" | "wanted" | "unwanted"> {
  /** The base utterance, and then the candidates. */
  lines: readonly Line[];
  /** What the follower went on to say; null if play stopped before that. */
  reply: string | null;
}

const COLUMNS: Column<Line>[] = [
  { header: "Reward", kind: "number", cell: ({ reward }) => level(reward, "points") },
  {
    header: "Words",
    kind: "prose",
    cell: ({ text, tags, note }) => (
      <>
        <span className="words">{text || "(nothing)"}</span>
        {tags.map((tag) => (
          <span key={tag}>
            {" "}
            <Tag>{tag}</Tag>
          </span>
        ))}
        {note && <p className="hint">{note}</p>}
      </>
    ),
  },
];

function Replies({ title, replies }: { title: string; replies: readonly string[] }): ReactNode {
  return (
    <div>
      <h3>{title}</h3>
      <ul>
        {replies.map((reply, index) => (
          <li key={index}>{reply}</li>
        ))}
      </ul>
    </div>
  );
}

/** One utterance's way through a refiner, whether in play or in training. */
export function RefinedTurn({ follower, wanted, unwanted, lines, reply }: Props): ReactNode {
  return (
    <div className={styles.turn}>
      {wanted && unwanted ? (
        <div className={styles.replies}>
          <Replies title={`Wanted from ${follower}`} replies={wanted} />
          <Replies title={`Not wanted from ${follower}`} replies={unwanted} />
        </div>
      ) : (
        <p className="hint">Nothing was scored here. That takes a measurer, and the replies that the speaker wants.</p>
      )}
      <Table label="Candidates" columns={COLUMNS} rows={lines} />
      <div>
        <h3>What {follower} really said</h3>
        <p className={reply ? "words" : "hint"}>{reply === null ? "Play stopped before that." : reply || "Nothing."}</p>
      </div>
    </div>
  );
}
