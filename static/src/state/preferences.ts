import { useState } from "preact/hooks";

// OnDemand's apps share an origin, and so one storage.
const PREFIX = "quipu.";

function read(name: string): string | undefined {
  try {
    return localStorage.getItem(PREFIX + name) ?? undefined;
  } catch {
    return undefined;
  }
}

function write(name: string, value: string | undefined): void {
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, value);
  } catch {
    // Where storage is blocked, the choice lasts until the page is closed.
  }
}

/** State that this browser remembers; undefined means that the user has not chosen. */
export function usePreference(name: string) {
  const [value, setValue] = useState(() => read(name));
  const choose = (choice: string | undefined) => {
    write(name, choice);
    setValue(choice);
  };
  return [value, choose] as const;
}
