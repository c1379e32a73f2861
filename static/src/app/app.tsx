import { useRef } from "preact/hooks";
import { api } from "../api/client";
import { useResource } from "../api/use-resource";
import { ErrorState } from "../components/error-state";
import { Skeleton } from "../components/loaded";
import { I18nContext } from "../i18n/context";
import { useRoute } from "../state/route";
import { ThemeContext, useTheme } from "../state/theme";
import { createView, ViewContext } from "../state/view";
import { CurrentPage } from "./current-page";
import { DemoBanner } from "./demo-banner";
import { Footer } from "./footer";
import { Header, SkipButton } from "./header";
import { landingPage } from "./pages";
import { PortalBar } from "./portal-bar";
import { useLanguage } from "./use-language";

export function App() {
  const identity = useResource(api.me());
  const me = identity.answer?.reply;
  const route = useRoute();
  const [theme, switchTheme] = useTheme();
  const { i18n, failed, choose } = useLanguage(identity.error ? "en" : me?.site.language);
  const main = useRef<HTMLElement>(null);

  if (!i18n) {
    // Without a catalogue there is nothing to translate this with.
    return failed ? (
      <main class="q-main">Cluster Usage could not be loaded. Reload the page.</main>
    ) : null;
  }

  const view = me && createView(me, { ...route, page: route.page || landingPage(me) });
  return (
    <I18nContext.Provider value={i18n}>
      <ThemeContext.Provider value={theme}>
        <ViewContext.Provider value={view}>
          <header>
            <SkipButton onClick={() => main.current?.focus()} />
            <PortalBar />
            <Header view={view} onLanguage={choose} onSwitchTheme={switchTheme} />
            {me?.demo && <DemoBanner logins={me.demo} onSwitch={identity.reload} />}
          </header>
          <main class="q-main" ref={main} tabIndex={-1}>
            {identity.error ? (
              <ErrorState error={identity.error} onRetry={identity.reload} wholePage />
            ) : identity.loading ? (
              <Skeleton />
            ) : (
              <CurrentPage main={main} />
            )}
          </main>
          {me && <Footer />}
        </ViewContext.Provider>
      </ThemeContext.Provider>
    </I18nContext.Provider>
  );
}
