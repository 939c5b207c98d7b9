import { CircleHelp, FolderOpen, Library, RotateCcw, Settings2, Share2 } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { HelpDialog } from "./dialogs/HelpDialog";
import { ProgramsDialog } from "./dialogs/ProgramsDialog";
import { SavesDialog } from "./dialogs/SavesDialog";
import { SettingsDialog } from "./dialogs/SettingsDialog";
import { ShareDialog } from "./dialogs/ShareDialog";
import { dragging } from "./game/drop";
import { newGame } from "./game/open";
import { dialog, opens } from "./game/state";
import { show, showing, slots } from "./side/panels";
import { Side } from "./side/Side";
import { Teletype } from "./teletype/Teletype";
import { followTranslation } from "./translation";

const DIALOGS = {
  programs: ProgramsDialog,
  saves: SavesDialog,
  share: ShareDialog,
  settings: SettingsDialog,
  help: HelpDialog,
};

const TOOLS = [
  { label: "Programs", Icon: Library, run: opens("programs") },
  { label: "New game", Icon: RotateCcw, run: () => newGame() },
  { label: "Saves", Icon: FolderOpen, run: opens("saves") },
  { label: "Share", Icon: Share2, run: opens("share") },
  { label: "Settings", Icon: Settings2, run: opens("settings") },
  { label: "Help", Icon: CircleHelp, run: opens("help") },
];

export function Page() {
  useLayoutEffect(() => followTranslation(document.body), []);
  const OpenDialog = dialog.value && DIALOGS[dialog.value];
  return (
    <div class="page">
      <Bar />
      <Teletype />
      <Side />
      {OpenDialog && <OpenDialog />}
      {dragging.value && <div class="drop-target">Drop a program, its data, or a saved game</div>}
    </div>
  );
}

function Bar() {
  return (
    <header class="bar">
      <h1>pyadvent</h1>
      {TOOLS.map(({ label, Icon, run }) => (
        <button key={label} type="button" class="quiet" onClick={run}>
          <Icon class="icon" />
          {label}
        </button>
      ))}
      <span class="gap" />
      {slots.map((slot) => (
        <button
          key={slot.name}
          type="button"
          class="quiet"
          aria-controls="side"
          aria-expanded={showing.value === slot}
          onClick={() => show(showing.value === slot ? null : slot)}
        >
          <slot.Icon class="icon" />
          {slot.title}
        </button>
      ))}
    </header>
  );
}
