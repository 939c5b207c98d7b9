/** The three ways in, for a first visit and for Help. Each can be chosen before Python is up. */
import { useSignal } from "@preact/signals";
import { Binary, Keyboard, type LucideIcon, PencilRuler } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { focusCommand, readyToType } from "../dom";
import { useController } from "../game/context";
import { settings } from "../settings";
import { makeWorld, writeProgram } from "./making";
import { useScreen } from "./screen";

/** Each handler runs before its way is taken. */
export function WaysIn({ onPlay, onMake }: { onPlay(): void; onMake?(): void }) {
  const [{ notices }, screen] = [useController(), useScreen()];
  const making = useSignal(false);
  const play = () => {
    onPlay();
    // A phone's keyboard would hide the pad.
    if (settings.peek().compass) readyToType();
    else focusCommand();
  };
  const make = (go: () => unknown) => async () => {
    onMake?.();
    try {
      await go();
    } catch (error) {
      notices.showError("turn", error);
    }
  };
  return (
    <div class="ways-in">
      <Way Icon={Keyboard} label="Play" onClick={play}>
        Explore the cave, with hints if you get stuck.
      </Way>
      <Way Icon={Binary} label="See how it works" onClick={() => screen.openDialog("tours")}>
        Take a short tour through the code.
      </Way>
      {making.value ? (
        <Makers program={make(() => writeProgram(screen))} world={make(() => makeWorld(screen))} />
      ) : (
        <Way
          Icon={PencilRuler}
          label="Make something"
          onClick={() => {
            making.value = true;
          }}
        >
          A program, or a world of your own.
        </Way>
      )}
    </div>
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

/** They take the place of the button that was pressed, and its focus. */
function Makers({ program, world }: { program(): void; world(): void }) {
  const first = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => first.current?.focus(), []);
  return (
    <div class="makers">
      <button ref={first} type="button" onClick={program}>
        Write a program
      </button>
      <button type="button" onClick={world}>
        Make a world
      </button>
    </div>
  );
}
