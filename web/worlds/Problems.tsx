/** The foot of the panel: what is wrong with the world, how its scripts did, and if it can be won. */
import {
  Check,
  CircleHelp,
  Download,
  Ellipsis,
  Info,
  ListPlus,
  TriangleAlert,
} from "lucide-preact";
import { useId } from "preact/hooks";
import { saveAs } from "../dom";
import { once } from "../double-clicks";
import type { Problem } from "../protocol/diagnostics";
import type { Finding } from "../protocol/examine";
import { counted } from "../words";
import type { WorldModel } from "./model";

const ICONS = { good: Check, bad: TriangleAlert, unsure: CircleHelp, plain: Info };

export function Problems({ model }: { model: WorldModel }) {
  const { source, error, drafts, examiner } = model;
  const [found, results] = [model.report.value, examiner.results.value];
  const errors = found?.problems.filter(({ severity }) => severity === "error").length ?? 0;
  let summary = found?.summary ?? "Checking…";
  if (errors) summary = `${counted(errors, "error")} to mend before it plays`;
  const refusal = drafts.refused.value && "This browser would not store the draft. Download it.";
  const problems = [...(results?.problems ?? []), ...(found?.problems ?? [])];
  return (
    <section class="world-problems" aria-label="Problems">
      <div class="world-foot">
        <p role="status" class={errors || error.value || refusal ? "error" : "muted"}>
          {error.value || refusal || summary}
        </p>
        {model.hasPlayed.value && !found?.isChisel && (
          <button
            type="button"
            class="quiet"
            title="Add the commands of your game to the text, as a test"
            onClick={once(() => model.makeScript())}
          >
            <ListPlus class="icon" /> Make a script
          </button>
        )}
        <button
          type="button"
          class="quiet"
          aria-label="Download"
          title="Save this text as a file"
          onClick={once(() => saveAs(source.value.name, source.value.text))}
        >
          <Download class="icon" /> <span class="world-label">Download</span>
        </button>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <ul class="world-list" aria-busy={examiner.isWorking.value} tabIndex={0}>
        {problems.map((problem) => (
          <ProblemRow key={problem} model={model} problem={problem} />
        ))}
        {results?.findings.map((finding) => (
          <FindingRow key={finding.text} model={model} finding={finding} />
        ))}
        {examiner.isWorking.value && (
          <li class="muted">
            <Ellipsis class="icon" /> {results?.findings.length ? "Still solving…" : "Solving…"}
          </li>
        )}
        {examiner.failure.value && <li class="error">{examiner.failure}</li>}
      </ul>
    </section>
  );
}

function ProblemRow({ model, problem }: { model: WorldModel; problem: Problem }) {
  return (
    <li>
      <button
        type="button"
        class="quiet world-place"
        onClick={() => {
          model.cursorTarget.value = { ...problem };
        }}
      >
        <code class="muted">
          {problem.file !== model.source.value.name && `${problem.file}:`}
          {problem.line > 0 && `${problem.line}:${problem.column}`}
        </code>
        <span>
          <b class={problem.severity}>{problem.severity}</b> {problem.message}
        </span>
      </button>
    </li>
  );
}

function FindingRow({ model, finding }: { model: WorldModel; finding: Finding }) {
  const { text, tone, commands, line } = finding;
  const [id, Icon] = [useId(), ICONS[tone]];
  return (
    <li class={tone}>
      <Icon class="icon" />
      <div class="world-finding">
        <span id={id}>{text}</span>
        {commands.length > 0 && (
          <code class="muted" title={commands.join(", ")} translate={false}>
            {commands.join(", ")}
          </code>
        )}
      </div>
      {line > 0 && (
        <button
          type="button"
          class="quiet"
          aria-describedby={id}
          onClick={() => {
            model.cursorTarget.value = { line, column: 1 };
          }}
        >
          Line {line}
        </button>
      )}
      {commands.length > 0 && (
        <button
          type="button"
          title="Play these commands in a new game"
          aria-describedby={id}
          disabled={model.busy.value}
          onClick={once(() => model.tryOut(commands))}
        >
          Try it
        </button>
      )}
    </li>
  );
}
