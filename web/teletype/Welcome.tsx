/** On a first visit, above the paper: what this is, and three ways in. */
import { useComputed, useSignal } from "@preact/signals";
import { Binary, Keyboard, type LucideIcon, PencilRuler } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { useSaves } from "../app/saves";
import { useScreen } from "../app/screen";
import { focusCommand, readyToType } from "../dom";
import { useController } from "../game/context";
import { DEFAULT_PROGRAM } from "../game/tab";
import { settings } from "../settings";
import { isKeptOffline } from "../worker/kept";

export function Welcome() {
  const [{ game, typedAhead, tours }, { games, tab }] = [useController(), useSaves()];
  const screen = useScreen();
  const mayBeNewcomer = !asksForSomething(tab.address.href) && !tab.lastOnScreen;
  // A guess, as storage can be slow to answer.
  const isNewcomer = useSignal(mayBeNewcomer && !isKeptOffline());
  const hasBegun = useSignal(false);
  const leave = () => {
    hasBegun.value = true;
  };

  useLayoutEffect(() => {
    if (!mayBeNewcomer) return;
    void games.list().then((saved) => {
      isNewcomer.value = saved.length === 0;
    });
  }, []);
  // Not useSignalEffect: that asks for a frame at every Enter, and the reply then misses it.
  useLayoutEffect(() => typedAhead.subscribe((lines) => lines.length > 0 && leave()), []);
  // Whoever comes back from a tour has still to play.
  const isShown = useComputed(() => {
    if (!isNewcomer.value || hasBegun.value || tours.following.value) return false;
    if (!game.value) return true;
    const { program, lastTurn } = game.value;
    return lastTurn === 0 && program.name === DEFAULT_PROGRAM && !program.own;
  });

  if (!isShown.value) return null;
  const play = () => {
    leave();
    // A phone's keyboard would hide the pad.
    if (settings.peek().compass) readyToType();
    else focusCommand();
  };
  return (
    <section class="welcome" aria-labelledby="welcome-title">
      <h2 id="welcome-title">Play the first adventure game, and see how it works</h2>
      <p>
        Colossal Cave runs here in FORTRAN, as it did in 1977. You can stop it, ask it why, and
        change it.
      </p>
      <div class="ways-in">
        <Way Icon={Keyboard} label="Play" onClick={play}>
          Explore a cave for treasure, with hints.
        </Way>
        <Way Icon={Binary} label="See how it works" onClick={() => screen.openDialog("tours")}>
          Take a short tour through the code.
        </Way>
        <Way
          Icon={PencilRuler}
          label="Make something"
          onClick={() => screen.openDialog("programs")}
        >
          Write your own program or adventure.
        </Way>
      </div>
    </section>
  );
}

function Way(props: { Icon: LucideIcon; label: string; children: string; onClick(): void }) {
  return (
    <button type="button" class="way" onClick={props.onClick}>
      <props.Icon class="icon" />
      <strong>{props.label}</strong>
      <small>{props.children}</small>
    </button>
  );
}

/** A new game of the cave is what anyone gets, and a newsletter's parameters ask for nothing. */
function asksForSomething(address: string): boolean {
  const { hash, searchParams } = new URL(address);
  const keys = ["embed", "save", "tour", "compare", "inspector", "map"];
  const program = searchParams.get("program")?.toLowerCase() || DEFAULT_PROGRAM;
  return hash !== "" || program !== DEFAULT_PROGRAM || keys.some((key) => searchParams.has(key));
}
