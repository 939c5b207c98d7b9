import { Fragment } from "preact";
import { keepFocus } from "../dom";
import { useController } from "../game/context";
import { turnInWords } from "../words";
import type { CommandMenu } from "./menu";

export function StatusLine({ menu }: { menu: CommandMenu }) {
  const game = useController().game.value;
  if (!game?.status) return null;
  const { room, score, maxScore, carried } = game.status;
  const facts = [
    score !== null && `Score ${score}${maxScore === null ? "" : `/${maxScore}`}`,
    turnInWords(game.turn),
  ];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: with the focus, long lines are shown in full
    <section class="status-line" aria-label="Status" tabIndex={0}>
      <p class="room">{room ?? "\u00a0"}</p>
      <p>{facts.filter(Boolean).join(" · ")}</p>
      {carried.length > 0 && (
        <p class="carried">
          Carrying{" "}
          {carried.map((name, index) => (
            <Fragment key={index}>
              {index > 0 && ", "}
              <button
                type="button"
                aria-haspopup="true"
                onMouseDown={keepFocus}
                onClick={(event) => menu.toggle(event, { topic: "thing", subject: name })}
              >
                {name}
              </button>
            </Fragment>
          ))}
        </p>
      )}
    </section>
  );
}
