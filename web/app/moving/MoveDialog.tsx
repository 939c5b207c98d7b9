/** Chooses a thing and a place by name, and shows the words that the move will write. */
import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { messageOf } from "../../errors";
import type { Controller } from "../../game/controller";
import { Modal } from "../../Modal";
import type { Choices, Move, Named } from "../../protocol/moving";

export const PLAYER = 0;
export const CARRIED = -1;
export const NOWHERE = 0;

/** With "edit", the user wants the one word changed after all. */
export type Outcome = { kind: "moved"; text: string } | { kind: "edit" | "cancelled" };

interface Props {
  readonly controller: Controller;
  readonly choices: Choices;
  readonly move: Partial<Move>;
  /** The name of the word that the user has just tried to change. */
  readonly editedWord: string | null;
  done(outcome: Outcome): void;
}

export function MoveDialog({ controller, choices, move, editedWord, done }: Props) {
  const form = useRef<HTMLFormElement>(null);
  const what = useSignal(move.what);
  const where = useSignal(move.where);
  const stores = useSignal<readonly string[] | null>(null);
  const error = useSignal("");
  const moving = useSignal(false);

  const second = Boolean(move.second) && what.value === move.what;
  const things = useMemo(
    () => [{ number: PLAYER, name: "The player" }, ...sorted(choices.things)],
    [],
  );
  const rooms = useMemo(() => sorted(choices.rooms), []);
  const places = [
    ...(what.value === PLAYER || second ? [] : [{ number: CARRIED, name: "Carried" }]),
    ...(what.value === PLAYER ? [] : [{ number: NOWHERE, name: "Nowhere" }]),
    ...rooms.filter(({ number }) => number === choices.here).map(asHere),
    ...rooms.filter(({ number }) => number !== choices.here),
  ];
  const thing = things.find(({ number }) => number === what.value);
  const place = places.find(({ number }) => number === where.value);
  const chosen = thing && place && { what: thing.number, where: place.number, second };

  useLayoutEffect(() => {
    // Enter takes the safe way, if all of it is known.
    const first = chosen && editedWord ? "[type=submit]" : `[name=${thing ? "where" : "what"}]`;
    form.current?.querySelector<HTMLElement>(first)?.focus();
  }, []);

  useEffect(() => {
    let isCurrent = true;
    [stores.value, error.value] = [null, ""];
    if (!chosen) return;
    controller.python.moving.preview({ move: chosen }).then(
      (found) => {
        if (isCurrent) stores.value = found;
      },
      (cause) => {
        if (isCurrent) error.value = messageOf(cause);
      },
    );
    return () => {
      isCurrent = false;
    };
  }, [thing?.number, place?.number]);

  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    if (!chosen || moving.value) return;
    moving.value = true;
    try {
      const made = await controller.run(async ({ python }) => {
        await python.moving.make({ move: chosen });
        return true;
      });
      if (made) done({ kind: "moved", text: `Moved: ${thing.name} → ${place.name}.` });
    } catch (cause) {
      error.value = messageOf(cause);
    } finally {
      moving.value = false;
    }
  }

  return (
    <Modal title="Move to…" class="move" close={() => done({ kind: "cancelled" })}>
      <form ref={form} class="dialog-body" onSubmit={submit}>
        {editedWord && (
          <p>
            <code translate={false}>{editedWord}</code> must agree with other words. Changed alone,
            it can confuse the game, or make it loop for ever. A move changes them all.
          </p>
        )}
        <Choice name="what" label={second ? "Far side of" : "Move"} options={things} value={what} />
        <Choice name="where" label="To" options={places} value={where} />
        <div class="move-stores" role="status">
          {error.value ? <p class="error">{error.value}</p> : <Stores stores={stores.value} />}
        </div>
        <div class="dialog-foot">
          <button type="submit" class="primary" disabled={!chosen}>
            Move
          </button>
          {editedWord && (
            <button type="button" onClick={() => done({ kind: "edit" })}>
              Change only this word
            </button>
          )}
        </div>
      </form>
    </Modal>
  );
}

interface ChoiceProps {
  readonly name: string;
  readonly label: string;
  readonly options: readonly Named[];
  readonly value: { value: number | undefined };
}

function Choice({ name, label, options, value }: ChoiceProps) {
  const known = options.some(({ number }) => number === value.value);
  return (
    <label class="move-choice">
      <span>{label}</span>
      <select
        name={name}
        value={known ? value.value : ""}
        onChange={({ currentTarget }) => {
          value.value = Number(currentTarget.value);
        }}
      >
        <option value="" disabled>
          Choose…
        </option>
        {options.map(({ number, name }) => (
          <option key={number} value={number}>
            {number > 0 ? `${name} (${number})` : name}
          </option>
        ))}
      </select>
    </label>
  );
}

function Stores({ stores }: { stores: readonly string[] | null }) {
  if (!stores) return null;
  if (stores.length === 0) return <p class="muted">Nothing needs to change.</p>;
  return (
    <p class="muted">
      It writes{" "}
      {stores.map((store) => (
        <code key={store} translate={false}>
          {store}{" "}
        </code>
      ))}
    </p>
  );
}

function sorted(named: readonly Named[]): Named[] {
  return named.toSorted((a, b) => a.name.localeCompare(b.name));
}

function asHere({ number, name }: Named): Named {
  return { number, name: `Here: ${name}` };
}
