/** The one list of tours: ours, and those that were made in this browser. */
import { useSignal } from "@preact/signals";
import { Pencil, Plus, Trash2 } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { useScreen } from "../app/screen";
import { messageOf } from "../errors";
import { useController } from "../game/context";
import type { TourSource } from "../game/tour-links";
import type { TourDraft } from "../game/tour-maker";
import { Dialog } from "./Dialog";

type Shipped = typeof import("../protocol/shipped-tours").SHIPPED_TOURS;

const moments = (count: number) => `${count}\u00a0${count === 1 ? "moment" : "moments"}`;

function useActions() {
  const [{ tours }, screen] = [useController(), useScreen()];
  return {
    follow(source: TourSource) {
      screen.closeDialog();
      tours.maker.close();
      void tours.follow(source);
    },
    edit(draft?: TourDraft) {
      screen.closeDialog();
      tours.leave();
      if (draft) tours.maker.open(draft);
      else tours.maker.begin();
      screen.show("inspector");
    },
  };
}

export function ToursDialog() {
  const { edit } = useActions();
  const shipped = useSignal<Shipped>([]);
  const failure = useSignal("");
  useEffect(() => {
    import("../protocol/shipped-tours").then(
      ({ SHIPPED_TOURS }) => {
        shipped.value = SHIPPED_TOURS;
      },
      (error) => {
        failure.value = `The tours could not be loaded. ${messageOf(error)}`;
      },
    );
  }, []);
  return (
    <Dialog title="Tours">
      <Drafts />
      {failure.value && <p class="error">{failure}</p>}
      <Group title="How the game works" tours={shipped.value.filter((each) => !each.historic)} />
      <Group title="The programs of 1977" tours={shipped.value.filter((each) => each.historic)} />
      <div class="dialog-foot pinned">
        <p class="muted">A tour plays a game of its own. Leaving it returns you to yours.</p>
        <button type="button" onClick={() => edit()}>
          <Plus class="icon" /> Make a tour
        </button>
      </div>
    </Dialog>
  );
}

function Group({ title, tours }: { title: string; tours: Shipped }) {
  const { follow } = useActions();
  if (tours.length === 0) return null;
  return (
    <>
      <div class="group">
        <h3>{title}</h3>
      </div>
      <ul class="rows">
        {tours.map(({ name, title, summary, moments: count }) => (
          <li key={name}>
            <div class="about">
              <strong>{title}</strong>
              <p class="muted">
                {summary} {moments(count)}.
              </p>
            </div>
            <button type="button" aria-label={`Start: ${title}`} onClick={() => follow({ name })}>
              Start
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}

function Drafts() {
  const { maker } = useController().tours;
  const deleted = useSignal<readonly TourDraft[]>([]);
  const drafts = [...maker.drafts.all.value, ...deleted.value].sort(
    (a, b) => b.changed - a.changed,
  );
  if (drafts.length === 0) return null;
  const remove = (draft: TourDraft) => {
    if (maker.making.peek()?.draft?.id === draft.id) maker.close();
    maker.drafts.remove(draft);
    deleted.value = [...deleted.value, draft];
  };
  const restore = (draft: TourDraft) => {
    deleted.value = deleted.value.filter((each) => each !== draft);
    maker.drafts.restore(draft);
  };
  return (
    <>
      <div class="group">
        <h3>Yours, in this browser</h3>
      </div>
      <ul class="rows">
        {drafts.map((draft) => {
          const isDeleted = deleted.value.includes(draft);
          const toggle = () => (isDeleted ? restore : remove)(draft);
          return <DraftRow key={draft.id} draft={draft} isDeleted={isDeleted} toggle={toggle} />;
        })}
      </ul>
    </>
  );
}

function DraftRow(props: { draft: TourDraft; isDeleted: boolean; toggle: () => void }) {
  const { draft, isDeleted, toggle } = props;
  const { follow, edit } = useActions();
  const title = draft.title || "Untitled tour";
  const changed = new Date(draft.changed).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return (
    <li>
      <div class="about">
        <strong>{isDeleted ? <s>{title}</s> : title}</strong>
        <p class="muted">
          {isDeleted ? "Deleted." : `${moments(draft.moments.length)} · ${changed}`}
        </p>
      </div>
      <button
        type="button"
        class="quiet"
        aria-label={`${isDeleted ? "Undo deleting" : "Delete"} ${title}`}
        onClick={({ detail }) => detail < 2 && toggle()}
      >
        {isDeleted ? "Undo" : <Trash2 class="icon" />}
      </button>
      <button
        type="button"
        class="quiet"
        aria-label={`Edit ${title}`}
        disabled={isDeleted}
        onClick={() => edit(draft)}
      >
        <Pencil class="icon" />
      </button>
      <button
        type="button"
        aria-label={`Start: ${title}`}
        disabled={isDeleted || draft.moments.length === 0}
        onClick={() => follow({ draft: draft.id })}
      >
        Start
      </button>
    </li>
  );
}
