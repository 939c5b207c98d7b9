/** Words by name and by address. */
import { X } from "lucide-preact";
import { contentsOf, inSight, program, showTab, unitName, view } from "../state";
import { Tool } from "../Tool";
import type { WordRow } from "../types";
import { adjust, chooseWord, octalAddress, scopeName } from "../words";
import { Ask } from "./Ask";
import { LongList } from "./LongList";
import { TermName } from "./Statement";

function Value({ row }: { row: WordRow }) {
  return (
    <span class="value">
      {row.changed ? (
        <mark title="Changed">
          {row.value}
          <span class="visually-hidden"> (changed)</span>
        </mark>
      ) : (
        row.value
      )}
    </span>
  );
}

export function Variables() {
  const contents = contentsOf("variables");
  const chosen = view.value?.word?.address;
  const { scope = "" } = inSight.value;
  return (
    <>
      <div class="tab-bar">
        <select
          aria-label="Routine or COMMON block"
          value={scope}
          onChange={({ currentTarget }) => {
            inSight.value = { ...inSight.value, scope: currentTarget.value };
          }}
        >
          <option value="">The running routine</option>
          {program.value?.scopes.map((name) => (
            <option key={name} value={name}>
              {scopeName(name)}
            </option>
          ))}
        </select>
        <Ask
          label="Expression to pin"
          example="A name or an expression"
          verb="Pin"
          onAnswer={(text) => adjust("pin", { text, scope })}
        />
      </div>
      {!!contents?.watches.length && (
        <ul class="pins" aria-label="Pinned watches">
          {contents.watches.map((watch, index) => (
            <li key={`${watch.unit} ${watch.text}`} title={`As ${unitName(watch.unit)} reads it`}>
              <TermName term={watch} />
              <span class="value">{watch.value ?? "?"}</span>
              <Tool
                label={`Unpin ${watch.text}`}
                icon={X}
                onClick={() => adjust("unpin", { index })}
              />
            </li>
          ))}
        </ul>
      )}
      <LongList
        label="Variables"
        total={contents?.total ?? 0}
        slice={contents}
        isChosen={(row) => "address" in row && row.address === chosen}
        onChoose={async (row) => {
          if ("heading" in row) return;
          if (row.words <= 2) return chooseWord(row.address);
          await adjust("choose", { word: row.address });
          showTab("memory");
        }}
      >
        {(row) =>
          "heading" in row ? (
            <span class="heading">{scopeName(row.heading)}</span>
          ) : (
            <>
              <span class="name">{row.name}</span>
              <Value row={row} />
            </>
          )
        }
      </LongList>
    </>
  );
}

export function Memory() {
  const contents = contentsOf("memory");
  const chosen = view.value?.word?.address;
  const asWord = (text: string) =>
    /^"?[0-7]+$/.test(text) ? Number.parseInt(text.replace('"', ""), 8) : text;
  return (
    <>
      <div class="tab-bar">
        <span class="muted">{contents?.total.toLocaleString("en")} words</span>
        <Ask
          label="Name or octal address"
          example="A name or an octal address"
          verb="Find"
          onAnswer={(text) => adjust("choose", { word: asWord(text) })}
        />
      </div>
      <LongList
        label="Memory"
        total={contents?.total ?? 0}
        slice={contents}
        follow={chosen}
        isChosen={(row) => row.address === chosen}
        onChoose={(row) => chooseWord(row.address)}
      >
        {(row) => (
          <>
            <span class="muted">{octalAddress(row.address)}</span>
            <span class="name">{row.name}</span>
            <span class="octal muted">{row.octal}</span>
            <Value row={row} />
            <span class="scope muted">{unitName(row.scope)}</span>
          </>
        )}
      </LongList>
    </>
  );
}
