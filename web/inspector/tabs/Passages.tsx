/** The whole travel table, for a player who asks for it. */
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { PassageView } from "../../protocol/inspector_types";
import { useInspector } from "../context";

function Table() {
  const { app, state } = useInspector();
  const passages = useSignal<readonly PassageView[]>([]);
  const filter = useSignal("");
  useEffect(() => {
    app.controller.python.inspector.passages().then((found) => {
      passages.value = found;
    }, state.showError);
  }, []);

  const wanted = filter.value.trim().toUpperCase();
  const matches = ({ start, startName, end, endName, words }: PassageView) =>
    /^\d+$/.test(wanted)
      ? [start, end].includes(Number(wanted))
      : `${startName} ${endName ?? ""} ${words.join(" ")}`.toUpperCase().includes(wanted);
  const rooms = new Map<number, PassageView[]>();
  for (const passage of passages.value.filter(matches)) {
    rooms.set(passage.start, [...(rooms.get(passage.start) ?? []), passage]);
  }
  return (
    <>
      <div class="tab-bar">
        <span class="muted">{passages.value.length} passages</span>
        <div class="tab-form">
          <input
            type="search"
            aria-label="Filter the passages"
            placeholder="A room, its number, or a word"
            onInput={({ currentTarget }) => {
              filter.value = currentTarget.value;
            }}
          />
        </div>
      </div>
      <table class="passages" aria-label="Travel table">
        {[...rooms].map(([room, exits]) => (
          <tbody key={room}>
            <tr>
              <th scope="rowgroup" colSpan={2}>
                {room} {exits[0]?.startName}
              </th>
            </tr>
            {exits.map((exit) => (
              <tr key={exit}>
                <td>
                  <code translate={false}>{exit.words.join(" ") || "(at once)"}</code>
                </td>
                <td>
                  {exit.end === null ? "Death" : `${exit.end} ${exit.endName}`}
                  {exit.condition && <i class="muted"> — {exit.condition}</i>}
                </td>
              </tr>
            ))}
          </tbody>
        ))}
      </table>
    </>
  );
}

export function Passages() {
  const { program, spoilersFor } = useInspector().state;
  if (!program.value?.hasPassages) return <p class="hint">This program shows no travel table.</p>;
  if (spoilersFor.value === program.value) return <Table />;
  return (
    <div class="hint">
      <p>
        <b>Spoilers.</b> The travel table gives away every room, every magic word and the way
        through each maze.
      </p>
      <button
        type="button"
        onClick={({ currentTarget }) => {
          currentTarget.closest<HTMLElement>("[role=tabpanel]")?.focus();
          spoilersFor.value = program.value;
        }}
      >
        Show the travel table
      </button>
    </div>
  );
}
