import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";

interface Props {
  /** The button's name, and with `keys` its tooltip. */
  readonly label: string;
  readonly icon: LucideIcon;
  readonly keys?: string;
  readonly class?: string;
  readonly pressed?: boolean;
  /** It opens and shuts a part of the panel. */
  readonly expanded?: boolean;
  readonly onClick: (event: MouseEvent) => unknown;
  /** Shown beside the icon. */
  readonly children?: ComponentChildren;
}

export function Tool({ label, icon: Icon, keys, pressed, onClick, children, ...rest }: Props) {
  return (
    <button
      type="button"
      class={`tool ${rest.class ?? "quiet"}`}
      aria-label={label}
      aria-keyshortcuts={keys}
      aria-pressed={pressed}
      aria-expanded={rest.expanded}
      title={keys ? `${label} (${keys.replace("Control", "Ctrl")})` : label}
      onClick={onClick}
    >
      <Icon class="icon" aria-hidden="true" />
      {children && <span>{children}</span>}
    </button>
  );
}
