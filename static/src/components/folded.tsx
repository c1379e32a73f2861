import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useI18n } from "../i18n/context";
import { Icon } from "./icon";

interface FoldButtonProps {
  open: boolean;
  /** How many there are to show. */
  hidden: number;
  onChange(open: boolean): void;
}

export function FoldButton({ open, hidden, onChange }: FoldButtonProps) {
  const { t, format } = useI18n();
  return (
    <button
      type="button"
      class="q-quiet-button q-fold"
      aria-expanded={open}
      onClick={() => onChange(!open)}
    >
      <Icon name={open ? "minus" : "down"} />
      {open ? t("now.fewer") : t("now.more", { count: format.count(hidden) })}
    </button>
  );
}

interface FoldedProps<Item> {
  items: readonly Item[];
  /** How many show at first. */
  few: number;
  children(shown: readonly Item[]): ComponentChildren;
}

/** The first few of a list, and a button for the rest. */
export function Folded<Item>({ items, few, children }: FoldedProps<Item>) {
  const [open, setOpen] = useState(false);
  // The button would take as much room as one more item.
  if (items.length <= few + 1) return <>{children(items)}</>;
  return (
    <>
      {children(open ? items : items.slice(0, few))}
      <FoldButton open={open} hidden={items.length - few} onChange={setOpen} />
    </>
  );
}
