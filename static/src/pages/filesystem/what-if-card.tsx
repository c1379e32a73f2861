import { useLayoutEffect, useRef } from "preact/hooks";
import { Card } from "../../components/card";
import { useI18n } from "../../i18n/context";
import { setParams } from "../../state/route";
import { useView } from "../../state/view";
import { AMOUNTS, WHAT_IF_PARAMS } from "./what-if";

/** The fields of a what-if. It lives in the address, so that it can be sent to whoever pays. */
export function WhatIfCard() {
  const { t } = useI18n();
  const { params } = useView().route;
  const form = useRef<HTMLFormElement>(null);
  const assumed = WHAT_IF_PARAMS.map((name) => params[name]).join();
  // biome-ignore lint/correctness/useExhaustiveDependencies: the fields follow the address, as on going back.
  useLayoutEffect(() => form.current?.reset(), [assumed]);
  const apply = (values: FormData) =>
    setParams(
      Object.fromEntries(WHAT_IF_PARAMS.map((name) => [name, values.get(name)?.toString()])),
    );
  return (
    <Card title={t("what_if.title")} definition={t("definition.what_if")}>
      <form
        ref={form}
        class="q-what-if"
        onSubmit={(event) => {
          event.preventDefault();
          apply(new FormData(event.currentTarget));
        }}
      >
        {WHAT_IF_PARAMS.map((name) => (
          <label key={name}>
            {t(`what_if.${name}`)}
            <input
              name={name}
              class="form-control form-control-sm"
              defaultValue={params[name] ?? ""}
              {...(name === "on"
                ? { type: "date" }
                : { type: "number", step: "any", ...AMOUNTS[name] })}
            />
          </label>
        ))}
        <div>
          <button type="submit" class="btn btn-primary">
            {t("what_if.apply")}
          </button>
          <button type="reset" class="q-outline-button" onClick={() => apply(new FormData())}>
            {t("what_if.clear")}
          </button>
        </div>
      </form>
    </Card>
  );
}
