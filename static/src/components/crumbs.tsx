import { lastVisit } from "../state/route";
import { Icon } from "./icon";

/** The way back from an item to its page, as that was left. */
export function Crumbs({ page, label, here }: { page: string; label: string; here: string }) {
  return (
    <p class="q-crumbs">
      <a href={lastVisit(page)}>
        <Icon name="left" />
        {label}
      </a>
      <span>{here}</span>
    </p>
  );
}
