import { createContext } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { usePreference } from "./preferences";
import { oneOf } from "./route";

export type Theme = "light" | "dark";

/** For what is drawn on a canvas, which style sheets cannot repaint. */
export const ThemeContext = createContext<Theme>("light");

function useSystemTheme(): Theme {
  const [query] = useState(() => matchMedia("(prefers-color-scheme: dark)"));
  const [dark, setDark] = useState(query.matches);
  useEffect(() => {
    const follow = () => setDark(query.matches);
    query.addEventListener("change", follow);
    return () => query.removeEventListener("change", follow);
  }, [query]);
  return dark ? "dark" : "light";
}

/** Applies the theme and gives its switch. Switching back to the system's follows the system again. */
export function useTheme() {
  const system = useSystemTheme();
  const [chosen, choose] = usePreference("theme");
  const theme: Theme = oneOf(chosen, ["light", "dark"]) ?? system;
  const other = theme === "dark" ? "light" : "dark";

  useLayoutEffect(() => {
    document.documentElement.dataset.bsTheme = theme;
  }, [theme]);

  return [theme, () => choose(other === system ? undefined : other)] as const;
}
