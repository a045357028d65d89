import { Plus } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { DemoButton } from "./demo-button";
import styles from "./welcome.module.css";

const STEPS = [
  ["Play", "Agents play baseline games, such as Werewolf, and every turn is recorded."],
  ["Rewrite", "One speaker's words are reworded. A gate checks that the meaning is kept."],
  ["Replay", "The day is played again from that turn, beside controls with no rewriting."],
  ["Compare", "Shifts in trust and votes come with intervals, and lead back to the words."],
];

export function Welcome(): ReactNode {
  return (
    <section className={`panel stack loose ${styles.welcome}`}>
      <h2>Does the way something is said change how agents treat the speaker?</h2>
      <p className="muted">Try the demo first. It runs on simulated players, so it needs no key and costs nothing.</p>
      <div className="row">
        <DemoButton primary />
        <Link className="button" href="/new">
          <Plus /> Design a study
        </Link>
      </div>
      <ol>
        {STEPS.map(([title, text], index) => (
          <li key={title}>
            <h3>
              {index + 1}. {title}
            </h3>
            <p className="muted">{text}</p>
          </li>
        ))}
      </ol>
    </section>
  );
}
