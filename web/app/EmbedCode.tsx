/** The HTML that puts a link in another site, to be copied. */
import { embedCode, type Poster } from "../embed";
import { CopyField } from "./CopyField";

export const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1])$/;

export function EmbedCode({ link, poster }: { link: string; poster: Partial<Poster> }) {
  const detail = LOOPBACK.test(new URL(link).hostname)
    ? "For the HTML of your own page. Its address works on this computer alone."
    : "Paste it into the HTML of your own page.";
  return (
    <CopyField label="Embed" text={embedCode(link, poster)} detail={detail} button="Copy code" />
  );
}
