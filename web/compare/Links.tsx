/** A link to the comparison, and the code to embed it. */
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { CopyField } from "../app/CopyField";
import { addressOf, fits, OPEN_GAME } from "../app/comparison";
import { EmbedCode } from "../app/EmbedCode";
import { useSaves } from "../app/saves";
import { messageOf } from "../errors";
import { useController } from "../game/context";
import type { CompareModel } from "./model";
import { isDraft } from "./sides";

export function Links({ model }: { model: CompareModel }) {
  const [{ python }, { tab }] = [useController(), useSaves()];
  const { sides } = model.wanted.value;
  const hasGame = sides.includes(OPEN_GAME);
  const game = useSignal<{ fragment?: string; failure?: string }>({});
  useEffect(() => {
    if (!hasGame) return;
    python.saves
      .share()
      .catch((error) => ({ failure: messageOf(error) }))
      .then((shared) => {
        game.value = shared;
      });
  }, [hasGame]);

  const say = (text: string) => <p class="links">{text}</p>;
  if (sides.some(isDraft)) {
    return say("A draft is only in this browser. Run it, and compare it as it is being played.");
  }
  if (hasGame && !game.value.fragment) return say(game.value.failure ?? "Loading…");

  const whole = addressOf(model.inFull, tab.pageUrl);
  const address = fits(whole) ? whole : addressOf({ sides }, tab.pageUrl);
  if (hasGame) address.hash = game.value.fragment ?? "";
  const carries = fits(whole) ? "It has the commands too." : "The commands are too many for it.";
  const detail = hasGame ? `${carries} It also holds your game and its program.` : carries;
  const title = model.contents.value?.titles.join(" and ") ?? "";
  return (
    <div class="links">
      <CopyField label="Link" text={address.href} detail={detail} />
      {!hasGame && <EmbedCode link={address.href} poster={{ title }} />}
    </div>
  );
}
