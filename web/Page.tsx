import { useLayoutEffect } from "preact/hooks";
import { ComparisonHost } from "./app/ComparisonHost";
import { DropTarget } from "./app/DropTarget";
import { useScreen } from "./app/screen";
import { Bar, MenuDialog } from "./Bar";
import { HelpDialog } from "./dialogs/HelpDialog";
import { ProgramsDialog } from "./dialogs/ProgramsDialog";
import { SavesDialog } from "./dialogs/SavesDialog";
import { SettingsDialog } from "./dialogs/SettingsDialog";
import { ShareDialog } from "./dialogs/ShareDialog";
import { ToursDialog } from "./dialogs/ToursDialog";
import { ignoreStrayClicks } from "./double-clicks";
import { Side } from "./side/Side";
import { Teletype } from "./teletype/Teletype";

const DIALOGS = {
  menu: MenuDialog,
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
