/** A disk file, with the record that was last read or written. */
import { codeOfPicture, controlName, FORM_FEED } from "../../control-characters";
import { strikesOf } from "../../overprinting";
import { useInspector } from "../context";
import { LongList } from "./LongList";

/** The characters of a record, with each control character drawn apart from the rest. */
function Record({ text }: { text: string }) {
  const parts = text.split(/([␀-␡])/).map((part) => {
    const code = codeOfPicture(part);
    if (code === null) return part;
    if (code === FORM_FEED) return <span class="page-break">page break</span>;
    return <span class="control">{controlName(code)}</span>;
  });
  return <span class="value record">{parts}</span>;
}

/** A form feed starts a page. Each carriage return prints over the line, in the paper's style. */
function PrintedLine({ text }: { text: string }) {
  const runs = strikesOf(text.replaceAll("\f", "")).map(({ text, over }) =>
    over === "" ? (
      text
    ) : (
      <span
        class={over.includes(text) ? "struck twice" : "struck"}
        data-over={[...over].join("\n")}
      >
        {text}
      </span>
    ),
  );
  return (
    <span class="value printed-line" data-new-page={text.startsWith("\f")}>
      {runs}
    </span>
  );
}

export function Tape() {
  const { state } = useInspector();
  const contents = state.view.value?.tab;
  if (contents?.kind !== "tape") return null;
  const { names, file, printed } = contents;
  if (!file) return <p class="hint">The program has used no disk file so far.</p>;
  const place =
    file.unit === null
      ? "Closed"
      : `Unit ${file.unit}, ${file.line ? `after record ${file.line}` : "at the start"} of ${file.lines}`;
  return (
    <>
      <div class="tab-bar">
        <select
          aria-label="Disk file"
          translate={false}
          value={file.name}
          onChange={({ currentTarget }) => {
            state.changeListWindow({ file: currentTarget.value });
          }}
        >
          {names.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <span class="grow muted">{place}</span>
        {file.printedLines > 0 && (
          <button
            type="button"
            title="Take each record’s first character as carriage control"
            aria-pressed={printed}
            onClick={() => state.changeListWindow({ printed: !printed })}
          >
            As printed
          </button>
        )}
      </div>
      <LongList
        label={printed ? "Printed lines" : "Records"}
        total={printed ? file.printedLines : file.lines}
        slice={contents}
        follow={printed ? 0 : Math.max(file.line - 1, 0)}
        isChosen={(_, index) => !printed && index === file.line - 1}
      >
        {(record, index) =>
          printed ? (
            <PrintedLine text={record} />
          ) : (
            <>
              <span class="record-number muted">
                {file.unit !== null && index === file.line ? "next" : index + 1}
              </span>
              <Record text={record} />
            </>
          )
        }
      </LongList>
    </>
  );
}
