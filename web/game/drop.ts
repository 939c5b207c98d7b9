/** To be deleted: use `app/drop`. */
import { openSaves } from "../app/drop";
import { controller, screen } from "./engine";

export const takeSaves = (files: readonly File[]) => openSaves(controller, screen, files);
