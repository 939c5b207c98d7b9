import { useLayoutEffect, useRef } from "preact/hooks";
import { goBackTo } from "../app/guide";
import type { App } from "../app/panel";
import { keepFocus } from "../dom";
import { once } from "../double-clicks";
import { Hints } from "./Hints";
import type { GuideModel } from "./model";
import { ProgressReport } from "./ProgressReport";
import { Prose } from "./Prose";

interface Props {
  readonly app: App;
  readonly model: GuideModel;
}

export function GuidePanel({ app, model }: Props) {
  const [advice, error] = [model.advice.value, model.error.value];
  return (
    <div class="guide">
      {error && <p role="alert">{error}</p>}
      {advice ? (
        <>
          <Hints model={model} advice={advice} />
          {advice.judges && <Verdict app={app} model={model} />}
          <ProgressReport progress={advice.progress} />
        </>
      ) : (
        !error && (
          <label class="muted">
            Reading your game…
            <progress value={model.progress.value ?? 0} />
          </label>
        )
      )}
    </div>
  );
}

/** One button serves both steps, so that the keyboard's focus is not lost. */
function Verdict({ app, model }: Props) {
  const verdict = model.verdict.value;
  const loss = verdict?.loss;
  const back = loss && goBackTo(app.controller, loss)[0];
  const section = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (verdict) section.current?.scrollIntoView({ block: "nearest" });
  }, [verdict]);
  return (
    <section ref={section} class="guide-verdict" aria-label="Can I still win?">
      <button
        type="button"
        class={back && !loss.isMinor ? "primary" : ""}
        onMouseDown={keepFocus}
        onClick={once(back ? back.run : () => model.judge())}
      >
        {back ? back.label : "Can I still win?"}
      </button>
      <p role="status">
        {loss ? (
          <>
            <strong>{loss.isTotal ? "No." : "Not with full marks."}</strong>{" "}
            <Prose text={loss.reason} />
          </>
        ) : (
          verdict && "Yes, as far as the guide can tell."
        )}
      </p>
    </section>
  );
}
