import { useController } from "../game/context";
import { turnInWords } from "../words";

export function StatusLine() {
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
      {carried.length ? <p>Carrying {carried.join(", ")}</p> : null}
    </section>
  );
}
