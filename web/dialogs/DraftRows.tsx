/** Under Programs: the user's own, to open, rename and delete. */
import { useRef } from "preact/hooks";
import { identityOf, nameOf, type ProgramDraft, programDrafts } from "../app/program-drafts";
import { useController } from "../game/context";
import { StoredRow } from "./StoredRow";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** Deleted drafts can be brought back until the page is closed. */
const deleted = new Map<string, ProgramDraft>();

export function DraftRows({ open }: { open(id: string): void }) {
  const order = useRef<readonly string[]>([]);
  const drafts = new Map(programDrafts().all.value.map((draft) => [draft.id, draft]));
  // Rows keep their places while the dialog is open, so that none moves under a finger.
  order.current = [...new Set([...order.current, ...drafts.keys(), ...deleted.keys()])];
  const rows = order.current.flatMap((id) => drafts.get(id) ?? deleted.get(id) ?? []);
  if (rows.length === 0) return null;
  return (
    <>
      <div class="group">
        <h3>Yours</h3>
      </div>
      <ul class="rows">
        {rows.map((draft) => (
          <Row key={draft.id} draft={draft} isDeleted={!drafts.has(draft.id)} open={open} />
        ))}
      </ul>
    </>
  );
}

function Row(props: { draft: ProgramDraft; isDeleted: boolean; open(id: string): void }) {
  const { draft, isDeleted, open } = props;
  const store = programDrafts();
  const playing = useController().game.value?.program;
  const name = nameOf(draft);
  const files = Object.keys(draft.changes).join(", ");
  const facts = [
    draft.base === null ? files : `A copy${files && `, with changes to ${files}`}`,
    draft.changed > 0 && WHEN.format(draft.changed),
  ];
  return (
    <StoredRow
      name={name}
      isDeleted={isDeleted}
      open={() => open(draft.id)}
      rename={(newName) => newName && store.save({ ...draft, name: newName }, draft)}
      remove={() => {
        deleted.set(draft.id, draft);
        store.remove(draft);
      }}
      undelete={() => {
        deleted.delete(draft.id);
        store.restore(draft);
      }}
    >
      <div class="about">
        <strong>{name}</strong>
        {playing && draft.ran === identityOf(playing) && <span class="badge">Playing</span>}
        <p class="muted">{facts.filter(Boolean).join(" · ")}</p>
      </div>
    </StoredRow>
  );
}
