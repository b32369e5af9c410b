import { useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { AssignDialog } from "../../clubs/homework/AssignDialog";
import { ownClubs } from "../../clubs/own";
import { NoteField } from "../../moderation/fields";
import { dialogs } from "../../moderation/open";
import { isModerator } from "../../moderation/state";
import type { SetView } from "../../protocol.generated";
import { me } from "../../state/session";
import { useAttempt } from "../../ui/attempt";
import { Dialog } from "../../ui/Dialog";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { useTitle } from "../../ui/hooks";
import { Placeholder } from "../../ui/loading";
import { PartTabs } from "../../ui/PartTabs";
import { ShareLink } from "../../ui/ShareLink";
import { UserLink } from "../../ui/users";
import { GuestNote, NeedsPuzzles } from "../Frame";
import { api, noteSetChange, setPath, useSet } from "./api";
import { Editor } from "./Editor";
import { ListSolver } from "./ListSolver";
import { PuzzleGrid } from "./PuzzleGrid";
import { SetForm } from "./SetForm";
import { t } from "./texts";
import "../../ui/venue.css";

const PARTS = ["solve", "edit"] as const;

export function SetScreen({ id, puzzle }: { id: string; puzzle?: string }) {
  // Going from a puzzle back to the list must show what was done with it, so each loads for itself.
  return <NeedsPuzzles>{() => <Loaded key={`${id} ${!puzzle}`} id={id} puzzle={puzzle} />}</NeedsPuzzles>;
}

function Loaded({ id, puzzle }: { id: string; puzzle?: string }) {
  const { set, error } = useSet(id);
  if (!set) return <Placeholder error={error} />;
  if (!puzzle) return <SetPage set={set} />;
  return <ListSolver list={set} path={setPath(id)} puzzle={puzzle} onProgress={noteSetChange} />;
}

function SetPage({ set }: { set: SetView }) {
  const { query } = useLocation();
  const isOwn = set.maker.id === me.value?.id;
  const part = isOwn && query.show === "edit" ? "edit" : "solve";
  useTitle(set.title);
  return (
    <div class="venue set">
      <div class="stack">
        <Heading set={set} isOwn={isOwn} isEditing={part === "edit"} />
        <section class="card">
          {isOwn && (
            <PartTabs
              label={t("set.parts")}
              parts={PARTS}
              current={part}
              nameOf={(it) => t(`set.part.${it}`)}
            />
          )}
          {part === "edit" ? (
            <Editor set={set} />
          ) : (
            <PuzzleGrid puzzles={set.puzzles} path={setPath(set.id)} />
          )}
          <GuestNote />
        </section>
      </div>
    </div>
  );
}

function Heading({ set, isOwn, isEditing }: { set: SetView; isOwn: boolean; isEditing: boolean }) {
  const [dialog, setDialog] = useState<"share" | "assign" | "rename" | "delete">();
  const close = () => setDialog(undefined);
  const link = `${location.origin}${setPath(set.id)}`;
  const leads = ownClubs.value?.some(({ role }) => role === "leader");
  const button = (name: NonNullable<typeof dialog>) => (
    <button type="button" onClick={() => setDialog(name)}>
      {t(`set.${name}`)}
    </button>
  );
  const save = (title: string, description: string) => api.edit(set.id, { title, description }).then(close);
  const report = async () =>
    (await dialogs()).report({ kind: "name", name: set.maker.name }, `${set.title} ${link}`);
  return (
    <section class="card desk">
      <div>
        <h1 dir="auto">{set.title}</h1>
        <p class="detail">
          {/* The editor has a count of its own, which keeps up with the checking. */}
          {!isEditing && `${t("set.count", { count: set.count })} · `}
          {t("set.by")} <UserLink user={set.maker} /> ·{" "}
          {isOwn ? (
            <a href="/puzzles/sets">{t("set.yours")}</a>
          ) : (
            <button type="button" class="plain link" onClick={report}>
              {t("set.report")}
            </button>
          )}
        </p>
      </div>
      {set.description && (
        <p class="set-text" dir="auto">
          {set.description}
        </p>
      )}
      <div class="buttons">
        {button("share")}
        {leads && set.count > 0 && button("assign")}
        {isOwn && button("rename")}
        {(isOwn || isModerator.value) && button("delete")}
      </div>
      {dialog === "share" && (
        <Dialog title={t("set.shareTitle")} onClose={close}>
          <p class="detail">{t("set.shareMeans")}</p>
          <ShareLink label={t("set.link")} link={link} />
        </Dialog>
      )}
      {dialog === "assign" && <AssignDialog set={set.id} onClose={close} />}
      {dialog === "rename" && (
        <Dialog title={t("set.rename")} onClose={close}>
          <SetForm set={set} onSave={save} />
        </Dialog>
      )}
      {dialog === "delete" && <DeleteDialog id={set.id} isOwn={isOwn} onClose={close} />}
    </section>
  );
}

function DeleteDialog({ id, isOwn, onClose }: { id: string; isOwn: boolean; onClose(): void }) {
  const [reason, setReason] = useState("");
  const { onSubmit, error } = useAttempt();
  const { route } = useLocation();
  const remove = () => api.delete(id, reason).then(() => route("/puzzles/sets", true));
  return (
    <Dialog title={t("set.deleteSure")} onClose={onClose}>
      <form class="stack" onSubmit={onSubmit(remove)}>
        <p>{t("set.deleteMeans")}</p>
        {!isOwn && <NoteField label={t("set.deleteReason")} value={reason} onChange={setReason} />}
        <ErrorMessage error={error} />
        <div class="buttons">
          <button type="button" onClick={onClose}>
            {t("confirm.cancel")}
          </button>
          <button type="submit" class="danger">
            {t("set.deleteIt")}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
