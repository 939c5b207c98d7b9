/** The bar above the teletype. A small screen keeps the panels in it, and the rest in a menu. */
import { useComputed } from "@preact/signals";
import { CircleHelp, FolderOpen, Library, Menu, RotateCcw, Settings2, Share2 } from "lucide-preact";
import { type PanelEntry, type PanelSlot, useScreen } from "./app/screen";
import { backToGame, Dialog } from "./dialogs/Dialog";
import { once } from "./double-clicks";
import { useController } from "./game/context";

/** An editor has no button until it has been opened, or what it edits is being played. */
function usePanels(): PanelEntry[] {
  const [{ game }, screen] = [useController(), useScreen()];
  const playsWorld = useComputed(() => game.value?.program.isWorld).value;
  const isOffered = ({ entry, panel }: PanelSlot) =>
    !entry.isEditor || playsWorld || panel.value || screen.isShown(entry.name);
  return screen.slots.filter(isOffered).map(({ entry }) => entry);
}

export function Bar() {
  const screen = useScreen();
  return (
    <header class="bar">
      <h1 translate={false}>pyadvent</h1>
      <Tools />
      <span class="gap" />
      {usePanels().map((entry) => (
        <PanelButton key={entry.name} entry={entry} />
      ))}
      <button type="button" class="quiet menu" onClick={once(() => screen.openDialog("menu"))}>
        <Menu class="icon" />
        Menu
      </button>
    </header>
  );
}

export function MenuDialog() {
  const editors = usePanels().filter(({ isEditor }) => isEditor);
  return (
    <Dialog title="Menu">
      <div class="menu-items">
        <Tools />
        {editors.map((entry) => (
          <PanelButton key={entry.name} entry={entry} />
        ))}
      </div>
    </Dialog>
  );
}

function Tools() {
  const [controller, screen] = [useController(), useScreen()];
  const newGame = () => {
    backToGame();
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
    <>
      {tools.map(({ label, Icon, run }) => (
        <button key={label} type="button" class="quiet in-menu" onClick={once(run)}>
          <Icon class="icon" />
          {label}
        </button>
      ))}
    </>
  );
}

function PanelButton({ entry: { name, title, Icon, isEditor } }: { entry: PanelEntry }) {
  const screen = useScreen();
  const toggle = () => {
    screen.closeDialog();
    screen.toggle(name);
  };
  return (
    <button
      type="button"
      class={isEditor ? "quiet in-menu" : "quiet"}
      aria-controls="side"
      aria-expanded={screen.isShown(name)}
      onClick={once(toggle)}
    >
      <Icon class="icon" />
      {title}
    </button>
  );
}
