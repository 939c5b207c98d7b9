import { CircleHelp, FolderOpen, Library, RotateCcw, Settings2, Share2 } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { ComparisonHost } from "./app/ComparisonHost";
import { DropTarget } from "./app/DropTarget";
import { useScreen } from "./app/screen";
import { HelpDialog } from "./dialogs/HelpDialog";
import { ProgramsDialog } from "./dialogs/ProgramsDialog";
import { SavesDialog } from "./dialogs/SavesDialog";
import { SettingsDialog } from "./dialogs/SettingsDialog";
import { ShareDialog } from "./dialogs/ShareDialog";
import { ToursDialog } from "./dialogs/ToursDialog";
import { readyToType } from "./dom";
import { ignoreStrayClicks, once } from "./double-clicks";
import { useController } from "./game/context";
import { Side } from "./side/Side";
import { Teletype } from "./teletype/Teletype";

const DIALOGS = {
  programs: ProgramsDialog,
  saves: SavesDialog,
  share: ShareDialog,
  settings: SettingsDialog,
  help: HelpDialog,
  tours: ToursDialog,
};

export function Page() {
  const dialog = useScreen().dialog.value;
  const OpenDialog = dialog && DIALOGS[dialog];
  useLayoutEffect(ignoreStrayClicks, []);
  return (
    <div class="page">
      <Bar />
      <Teletype />
      <Side />
      {OpenDialog && <OpenDialog />}
      <ComparisonHost load={() => import("./compare")} />
      <DropTarget />
    </div>
  );
}

function Bar() {
  const [controller, screen] = [useController(), useScreen()];
  const newGame = () => {
    readyToType();
    void controller.newGame();
  };
  const tools = [
    { label: "Programs", Icon: Library, run: () => screen.openDialog("programs") },
    { label: "New game", Icon: RotateCcw, run: newGame },
    { label: "Saves", Icon: FolderOpen, run: () => screen.openDialog("saves") },
    { label: "Share", Icon: Share2, run: () => screen.openDialog("share") },
    { label: "Settings", Icon: Settings2, run: () => screen.openDialog("settings") },
    { label: "Help", Icon: CircleHelp, run: () => screen.openDialog("help") },
  ];
  return (
    <header class="bar">
      <h1 translate={false}>pyadvent</h1>
      {tools.map(({ label, Icon, run }) => (
        <button key={label} type="button" class="quiet" onClick={once(run)}>
          <Icon class="icon" />
          {label}
        </button>
      ))}
      <span class="gap" />
      {screen.slots.map(({ entry: { name, title, Icon } }) => (
        <button
          key={name}
          type="button"
          class="quiet"
          aria-controls="side"
          aria-expanded={screen.isShown(name)}
          onClick={() => screen.toggle(name)}
        >
          <Icon class="icon" />
          {title}
        </button>
      ))}
    </header>
  );
}
