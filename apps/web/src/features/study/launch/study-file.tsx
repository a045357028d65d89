import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { call } from "../../../api";
import { FileButton, fileText } from "../../../forms";
import styles from "../../../forms/forms.module.css";
import { download } from "../../../saving/download";
import { studyYaml } from "../../../saving/study-yaml";
import { Button, Command, Failure, Panel } from "../../../ui";
import type { Draft } from "./draft";
import { fileOf, namedLists, withLists } from "./scene/lists";

interface Props {
  study: Draft;
  /** Text typed or loaded here that the form has not taken yet. */
  edited: string | null;
  onEdit(text: string | null): void;
  onLoad(study: Draft): void;
}

export function StudyFile({ study, edited, onEdit, onLoad }: Props): ReactNode {
  const named = namedLists(study);
  // A name that begins with a dash would be taken for an option.
  const fileName = `${study.name?.replace(/^-+/, "") || "study"}.yaml`;
  const text = edited ?? studyYaml(withLists(study, Object.fromEntries(named.map(({ key, name }) => [key, name]))));
  const lists = Object.fromEntries(named.map(({ name, list }) => [name, list]));
  const parse = useMutation({
    mutationFn: (source: string) => call("POST /api/drafts/parse", { body: { text: source, lists } }),
    onSuccess(reply): void {
      // A list that came back unchanged stays the same object, which knows its file.
      const kept = named.filter(({ key, list }) => JSON.stringify(reply.study.scene?.[key]) === JSON.stringify(list));
      onLoad(withLists(reply.study, Object.fromEntries(kept.map(({ key, list }) => [key, list]))));
      onEdit(null);
    },
  });
  const read = useMutation({
    mutationFn: fileText,
    onSuccess(source): void {
      // A file that is refused stays in the box, where it can be put right.
      onEdit(source);
      parse.mutate(source);
    },
  });
  const actions = (
    <>
      <FileButton look="small" accept=".yaml,.yml,.json" onFiles={([file]) => read.mutate(file)}>
        Load YAML
      </FileButton>
      <Button look="small" onClick={() => download(fileName, new Blob([text], { type: "application/yaml" }))}>
        <Download /> Save YAML
      </Button>
    </>
  );
  return (
    <Panel
      title="Study file"
      actions={actions}
      hint={
        <>
          Once it is saved, the same study runs with <Command words={["run", fileName]} />.
          {named.length > 0 && ` Keep ${named.map(({ name }) => name).join(" and ")} beside it.`}
        </>
      }
    >
      <Failure error={read.error} />
      <textarea
        className={styles.file}
        aria-label="Study file"
        spellCheck={false}
        rows={Math.min(16, text.split("\n").length + 1)}
        value={text}
        onChange={({ target }) => onEdit(target.value)}
      />
      {named.map(
        ({ name, list }) =>
          !fileOf(list) && (
            <Button
              key={name}
              look="small"
              onClick={() => download(name, new Blob([JSON.stringify(list)], { type: "application/json" }))}
            >
              <Download /> Save {name}
            </Button>
          ),
      )}
      {edited !== null && (
        <>
          <Failure error={parse.error} />
          <div className="row end">
            <Button
              onClick={() => {
                onEdit(null);
                parse.reset();
              }}
            >
              Discard
            </Button>
            <Button look="primary" disabled={parse.isPending} onClick={() => parse.mutate(edited)}>
              Apply to the form
            </Button>
          </div>
        </>
      )}
    </Panel>
  );
}
