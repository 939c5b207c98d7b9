/** The HTML that puts a link in another site, to be copied. */
import { embedCode, type Poster } from "../embed";
import { CopyField } from "./CopyField";

export function EmbedCode({ link, poster }: { link: string; poster: Partial<Poster> }) {
  return (
    <CopyField
      label="Embed"
      text={embedCode(link, poster)}
      detail="Paste it into the HTML of your own page."
      button="Copy code"
    />
  );
}
