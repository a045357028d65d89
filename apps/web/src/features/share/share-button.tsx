import { useMutation } from "@tanstack/react-query";
import { Download, LoaderCircle, Share2 } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { fileAt } from "../../api";
import { paths } from "../../navigation/paths";
import { useStudy } from "../../runs";
import { download } from "../../saving/download";
import { Button, DialogButton, Failure, Modal, Notice } from "../../ui";

function ShareDialog({ onClose }: { onClose(): void }): ReactNode {
  const { study, hidden } = useStudy();
  const making = useRef<AbortController>(null);
  useEffect(() => () => making.current?.abort(), []);
  const { mutate, isPending, error } = useMutation({
    async mutationFn(): Promise<void> {
      making.current = new AbortController();
      download(`${study}-site.zip`, await fileAt(paths.site(study), making.current.signal));
    },
    onSuccess: onClose,
  });
  return (
    <Modal
      title="Share this study"
      description="The site will hold the study's texts: its prompts, items, transcripts and rewrites, for anyone who has it to read."
      onClose={onClose}
    >
      <p>
        It holds no key, server's address or rater's link. Unpack the zip and open <code>index.html</code>, or put the
        folder on any static host. Its readers need only a browser.
      </p>
      {hidden && (
        <Notice>
          The effects are hidden, so the site will have the design, progress and checks alone. No look is recorded.
        </Notice>
      )}
      <Failure error={error} />
      <div className="row end">
        <span className="hint" role="status">
          {isPending && "Making the site. A large study takes a few minutes."}
        </span>
        <Button look="primary" disabled={isPending} onClick={() => mutate()}>
          {isPending ? <LoaderCircle className="spin" /> : <Download />} Download the site
        </Button>
      </div>
    </Modal>
  );
}

export function ShareButton(): ReactNode {
  return (
    <DialogButton icon={Share2} label="Share">
      {(close) => <ShareDialog onClose={close} />}
    </DialogButton>
  );
}
