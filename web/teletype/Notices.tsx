/** What the page has to say or offer, between the paper and the line being typed. */
import { useScreen } from "../app/screen";
import { useController } from "../game/context";
import type { Action } from "../game/notices";
import type { Game } from "../game/work";
import { Actions, Close } from "./NoticeButtons";
import { Rewind } from "./Rewind";

export function Notices() {
  const { notices, game } = useController();
  return (
    <div class="notices">
      {notices.list.value.map(({ topic, text, detail, isError, actions, blocking, hint }) => (
        <div key={topic + text} class={isError ? "notice error" : hint ? "notice hint" : "notice"}>
          <div role={isError ? "alert" : "status"}>
            {text}
            {detail && <pre>{detail}</pre>}
          </div>
          <Actions actions={actions ?? []} />
          {!blocking && (game.value || topic !== "opening") && (
            <Close label="Dismiss" onClick={() => notices.dismiss(topic)} />
          )}
        </div>
      ))}
      {game.value && <NextSteps game={game.value} />}
      {game.value && <Rewind game={game.value} />}
    </div>
  );
}

/** The buttons for a program that is not asking for a line. */
function NextSteps({ game }: { game: Game }) {
  const controller = useController();
  const inspecting = useScreen().isShown("inspector"); // which has its own way to run on
  const offer = (text: string, ...actions: Action[]) => (
    <div class="notice next-steps">
      <div>{text}</div>
      <Actions actions={actions} />
    </div>
  );
  if (game.waiting === "pause") {
    return offer(
      "The program has paused.",
      { label: "Continue", run: () => controller.send("G") },
      { label: "Exit", run: () => controller.send("X") },
    );
  }
  if (game.waiting === "midway" && !inspecting && !controller.busy.value) {
    const runOn = { label: "Run on", run: controller.runOn };
    return offer("The program is in the middle of a turn.", runOn);
  }
  if (game.waiting !== "finished") return null;
  if (game.canResume) {
    return offer("The game is suspended.", { label: "Resume", run: controller.resume });
  }
  return offer(
    game.program.isGame ? "The game is over." : "The program has ended.",
    { label: game.program.isGame ? "Play again" : "Run again", run: controller.newGame },
    ...(game.turn > 0 ? [{ label: "Take back", run: controller.undo }] : []),
  );
}
