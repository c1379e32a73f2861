/** Controls that choose one of several values. */

import { useId } from "preact/hooks";

export interface Option<Value extends string = string> {
  value: Value;
  label: string;
}

interface ChoiceProps<Value extends string> {
  label: string;
  /** Otherwise only screen readers get the label. */
  showLabel?: boolean;
  value: Value | undefined;
  options: readonly Option<Value>[];
  onChange(value: NoInfer<Value>): void;
}

/** For up to about four short options. */
export function Segmented<Value extends string>({
  label,
  showLabel,
  value,
  options,
  onChange,
}: ChoiceProps<Value>) {
  const id = useId();
  return (
    <div class="q-field">
      <span id={id} class={showLabel ? "q-field-label" : "visually-hidden"}>
        {label}
      </span>
      <fieldset class="q-segmented" aria-labelledby={id}>
        {options.map((option) => (
          <button
            key={option.value}
            type="button"
            aria-pressed={option.value === value}
            onClick={() => onChange(option.value)}
          >
            {option.label}
          </button>
        ))}
      </fieldset>
    </div>
  );
}

export function Select<Value extends string>({
  label,
  showLabel,
  value,
  options,
  onChange,
}: ChoiceProps<Value>) {
  const id = useId();
  // An address may name what the list lacks, and the control must not then claim something else.
  const unlisted = value !== undefined && !options.some((option) => option.value === value);
  return (
    <div class="q-field">
      <label for={id} class={showLabel ? "q-field-label" : "visually-hidden"}>
        {label}
      </label>
      <select
        id={id}
        class="form-select form-select-sm"
        value={value}
        onChange={(event) => onChange(event.currentTarget.value as Value)}
      >
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
        {unlisted && <option value={value}>{value}</option>}
      </select>
    </div>
  );
}
