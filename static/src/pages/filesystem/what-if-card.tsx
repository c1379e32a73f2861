import { Card } from "../../components/card";
import { useI18n } from "../../i18n/context";
import { setParams } from "../../state/route";
import { useView } from "../../state/view";
import { AMOUNTS, assumptions, WHAT_IF_PARAMS } from "./what-if";

/** The fields of a what-if. It lives in the address, so that it can be sent to whoever pays. */
export function WhatIfCard() {
  const { t } = useI18n();
  const { params } = useView().route;
  const apply = (values: FormData) =>
    setParams(
      Object.fromEntries(WHAT_IF_PARAMS.map((name) => [name, values.get(name)?.toString()])),
    );
  return (
    <Card title={t("what_if.title")} definition={t("definition.what_if")}>
      <form
        class="q-what-if"
        onSubmit={(event) => {
          event.preventDefault();
          apply(new FormData(event.currentTarget));
        }}
      >
        {WHAT_IF_PARAMS.map((name) => (
          // The key makes a field follow the address, as on going back.
          <label key={`${name} ${params[name]}`}>
            {t(`what_if.${name}`)}
            <input
              name={name}
              class="form-control form-control-sm"
              defaultValue={params[name]}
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
          {assumptions(params) && (
            <button type="button" class="q-outline-button" onClick={() => apply(new FormData())}>
              {t("what_if.clear")}
            </button>
          )}
        </div>
      </form>
    </Card>
  );
}
