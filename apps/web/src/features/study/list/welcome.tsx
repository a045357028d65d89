import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "../../../ui";
import { StartButtons } from "./start-buttons";
import styles from "./welcome.module.css";

const STEPS = [
  ["Choose", "Bring your own texts or conversations, or have agents play a game such as Werewolf."],
  ["Reword", "One speaker's words are changed, by you or by a model whose rewrites a gate checks."],
  ["Replay", "Agents hear it again from that turn, beside controls with no rewording."],
  ["Compare", "Shifts in their answers come with intervals, and lead back to the words."],
];

export function Welcome(): ReactNode {
  return (
    <section className={`panel stack loose ${styles.welcome}`}>
      <h2>Does the way something is said change how agents treat the speaker?</h2>
      <p className="muted">
        Start with a finished study of a real model, which is here already. The demo plays Werewolf with simulated
        players. Neither needs a key or a download.
      </p>
      <div className="row">
        <StartButtons primary />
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
