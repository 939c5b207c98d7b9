/** "Move to…", which the inspector and the map both offer. Python knows which words it writes. */
import { h, render } from "preact";
import { element } from "../../dom";
import type { Controller } from "../../game/controller";
import type { Move, Offer } from "../../protocol/moving";
import { MoveDialog, type Outcome } from "./MoveDialog";
import "./moving.css";

type Edit = Parameters<Controller["python"]["moving"]["offer"]>[0];

let known: { program: string | undefined; addresses: Promise<Set<number>> } | null = null;

/** The words of the open program that are unsafe to change alone. */
export function tiedWords(controller: Controller): Promise<Set<number>> {
  const { name, hash } = controller.game.peek()?.program ?? {};
  const program = `${name} ${hash}`;
  if (known?.program !== program) {
    const addresses = controller.python.moving.addresses().then((found) => new Set(found));
    known = { program, addresses };
    addresses.catch(() => {
      known = null;
    });
  }
  return known.addresses;
}

/** Asks what is to go where, starting from `move`, and makes the move. */
export function askMove(controller: Controller, move: Partial<Move>): Promise<Outcome> {
  return ask(controller, move, null);
}

/** The same, for whatever this word is about. With `text`, it is offered in place of that edit. */
export async function askAboutWord(controller: Controller, edit: Edit): Promise<Outcome> {
  if (!(await tiedWords(controller)).has(edit.address)) return { kind: "edit" };
  const { word, move }: Offer = await controller.python.moving.offer(edit);
  if (edit.text === null) return askMove(controller, { ...move, where: undefined });
  return ask(controller, move ?? {}, word);
}

async function ask(controller: Controller, move: Partial<Move>, editedWord: string | null) {
  const choices = await controller.python.moving.choices();
  // A double click asks twice before the first dialog is there to stop it.
  if (document.querySelector("dialog.move")) return { kind: "cancelled" } as const;
  const host = document.body.appendChild(element("div", ""));
  const outcome = await new Promise<Outcome>((done) =>
    render(h(MoveDialog, { controller, choices, move, editedWord, done }), host),
  );
  render(null, host);
  host.remove();
  return outcome;
}
