import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "./icon";

interface SearchFieldProps {
  label: string;
  value: string | undefined;
  /** Searches at each pause in typing. Leave it off where half a value matches nothing. */
  asYouType?: boolean;
  onSearch(value: string | undefined): void;
}

const TYPING_PAUSE_MS = 350;

export function SearchField({ label, value = "", asYouType, onSearch }: SearchFieldProps) {
  const input = useRef<HTMLInputElement>(null);
  const timer = useRef<number>();
  const searched = useRef<string>();

  const search = () => {
    clearTimeout(timer.current);
    const typed = input.current?.value.trim();
    if (typed === undefined || typed === searched.current) return;
    searched.current = typed;
    onSearch(typed || undefined);
  };

  const searchSoon = () => {
    clearTimeout(timer.current);
    if (asYouType || input.current?.value === "")
      timer.current = setTimeout(search, TYPING_PAUSE_MS);
  };

  // The echo of our own search must not overwrite what has been typed since.
  useLayoutEffect(() => {
    if (input.current && value !== searched.current) input.current.value = value;
    searched.current = value;
  }, [value]);

  useEffect(() => () => clearTimeout(timer.current), []);

  return (
    <div class="q-search">
      <Icon name="search" />
      <input
        ref={input}
        type="search"
        class="form-control form-control-sm"
        aria-label={label}
        placeholder={label}
        autocapitalize="off"
        spellcheck={false}
        onInput={searchSoon}
        onChange={search}
      />
    </div>
  );
}
