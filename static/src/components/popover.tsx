import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";

interface PopoverProps {
  button: ComponentChildren;
  buttonClass: string;
  /** The button's name, where its content does not say enough. */
  label?: string;
  align?: "start" | "end";
  children(close: () => void): ComponentChildren;
}

const SCREEN_MARGIN_PX = 8;

function keepOnScreen(panel: HTMLElement): void {
  const { left, right } = panel.getBoundingClientRect();
  const overhang = Math.max(0, right - document.documentElement.clientWidth + SCREEN_MARGIN_PX);
  panel.style.translate = `${Math.max(-overhang, SCREEN_MARGIN_PX - left)}px`;
}

/** A button that opens a panel. Escape, or a click or the focus going elsewhere, closes it. */
export function Popover({ button, buttonClass, label, align = "start", children }: PopoverProps) {
  const [open, setOpen] = useState(false);
  const id = useId();
  const trigger = useRef<HTMLButtonElement>(null);
  const panel = useRef<HTMLDivElement>(null);

  const close = () => {
    setOpen(false);
    trigger.current?.focus();
  };

  // biome-ignore lint/correctness/useExhaustiveDependencies: `close` uses only a setter and a ref.
  useLayoutEffect(() => {
    if (!open || !panel.current) return undefined;
    keepOnScreen(panel.current);
    const listening = new AbortController();
    const options = { signal: listening.signal };
    const closeIfOutside = ({ target }: Event) => {
      if (!trigger.current?.parentElement?.contains(target as Node)) setOpen(false);
    };
    document.addEventListener("pointerdown", closeIfOutside, options);
    document.addEventListener("focusin", closeIfOutside, options);
    document.addEventListener("keydown", ({ key }) => key === "Escape" && close(), options);
    return () => listening.abort();
  }, [open]);

  return (
    <div class="q-popover">
      <button
        ref={trigger}
        type="button"
        class={buttonClass}
        aria-label={label}
        aria-expanded={open}
        aria-controls={open ? id : undefined}
        onClick={() => setOpen(!open)}
      >
        {button}
      </button>
      {open && (
        <div ref={panel} id={id} class="q-popover-panel" data-align={align}>
          {children(close)}
        </div>
      )}
    </div>
  );
}
