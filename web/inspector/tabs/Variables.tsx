/** Words by name and by address. */
import { batch } from "@preact/signals";
import { X } from "lucide-preact";
import type { VariableRow } from "../../protocol/inspector_types";
import { useInspector } from "../context";
import { octalAddress, scopeName, unitName } from "../format";
import { Tool } from "../Tool";
import { Value } from "../Value";
import { ExpressionForm } from "./ExpressionForm";
import { LongList } from "./LongList";
import { TermName } from "./Statement";

/** No routine or COMMON block has this name. */
const ALL = "*";

const asWord = (text: string) =>
  /^"?[0-7]+$/.test(text) ? Number.parseInt(text.replace('"', ""), 8) : text;

export function Variables() {
  const { state, setup } = useInspector();
  const isMemory = state.tab.value === "memory";
  const { scope = "" } = state.listWindow.value;
  const choose = (name: string) =>
    batch(() => {
      state.chooseTab(name === ALL ? "memory" : "variables");
      if (name !== ALL) state.changeListWindow({ scope: name });
    });
  return (
    <>
      <div class="tab-bar">
        <select
          aria-label="Which words to list"
          value={isMemory ? ALL : scope}
          onChange={({ currentTarget }) => choose(currentTarget.value)}
        >
          <option value="">The running routine</option>
          <option value={ALL}>All of memory</option>
          {state.program.value?.scopes.map((name) => (
            <option key={name} value={name} translate={false}>
              {scopeName(name)}
            </option>
          ))}
        </select>
        {isMemory ? (
          <ExpressionForm
            label="Name or octal address"
            example="A name or an octal address"
            verb="Find"
            onSubmit={(text) => setup.chooseWord(asWord(text))}
          />
        ) : (
          <ExpressionForm
            label="Expression to pin"
            example="A name or an expression"
            verb="Pin"
            onSubmit={(text) => setup.send((python) => python.pin({ text, scope }))}
          />
        )}
      </div>
      {isMemory ? <Memory /> : <Scope />}
    </>
  );
}

function Scope() {
  const { state, setup } = useInspector();
  const tab = state.view.value?.tab;
  const contents = tab?.kind === "variables" ? tab : null;
  const word = state.view.value?.word;
  const isChosen = ({ address, character }: VariableRow) =>
    word?.string ? character === word.string.own[0] : address === word?.address;
  return (
    <>
      {contents?.notesProblem && <p class="hint">{contents.notesProblem}</p>}
      {!!contents?.watches.length && (
        <ul class="pins" translate={false} aria-label="Pinned watches">
          {contents.watches.map((watch, index) => (
            <li key={`${watch.unit} ${watch.text}`} title={`As ${unitName(watch.unit)} reads it`}>
              <TermName term={watch} />
              <Value of={watch} />
              <Tool
                label={`Unpin ${watch.text}`}
                icon={X}
                onClick={() => setup.send((python) => python.unpin({ index }))}
              />
            </li>
          ))}
        </ul>
      )}
      <LongList
        label="Variables"
        total={contents?.total ?? 0}
        slice={contents}
        isChosen={(row) => "address" in row && isChosen(row)}
        onChoose={async (row) => {
          if ("heading" in row) return;
          if (!row.isArray) return setup.showWord(row.address, row.character);
          await setup.chooseWord(row.address, row.character);
          state.showTab("memory");
        }}
      >
        {(row) =>
          "heading" in row ? (
            <span class="heading">{scopeName(row.heading)}</span>
          ) : (
            <>
              <span class="name">{row.name}</span>
              <Value of={row} changed={row.changed} />
              {row.about && (
                <span class="about" title={row.about}>
                  {row.about}
                </span>
              )}
            </>
          )
        }
      </LongList>
    </>
  );
}

function Memory() {
  const { state, setup } = useInspector();
  const tab = state.view.value?.tab;
  const contents = tab?.kind === "memory" ? tab : null;
  const chosen = state.view.value?.word?.address;
  const hasSubjects = contents?.rows.some((row) => row.subject);
  const hasStrings = contents?.rows.some((row) => row.name.includes(":"));
  return (
    <LongList
      label="Memory"
      total={contents?.total ?? 0}
      slice={contents}
      follow={chosen}
      isChosen={(row) => row.address === chosen}
      onChoose={(row) => setup.showWord(row.address)}
    >
      {(row) => (
        <>
          <span class="muted">{octalAddress(row.address)}</span>
          <span class={hasStrings ? "name of-strings" : "name"} title={row.name}>
            {row.name}
          </span>
          {hasSubjects && <span class="about subject">{row.subject}</span>}
          <span class="octal muted">{row.octal}</span>
          <Value of={row} changed={row.changed} />
          <span class="scope muted">{unitName(row.scope)}</span>
        </>
      )}
    </LongList>
  );
}
