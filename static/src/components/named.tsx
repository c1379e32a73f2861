import type { ComponentChildren } from "preact";

interface NamedProps {
  name: string;
  href?: string;
  /** Under the name, such as a login. Those that are absent are left out. */
  details?: (string | null | undefined | false)[];
  /** Badges. */
  children?: ComponentChildren;
}

/** The first cell of a row about a person, a group or a file system. */
export function Named({ name, href, details = [], children }: NamedProps) {
  const text = <bdi>{name}</bdi>;
  const detail = details.filter(Boolean).join(" · ");
  return (
    <div class="q-named">
      <div>
        {href ? <a href={href}>{text}</a> : text} {children}
      </div>
      {detail && <small>{detail}</small>}
    </div>
  );
}
