import { lastVisit } from "../state/route";
import { Icon } from "./icon";

interface CrumbsProps {
  page: string;
  label: string;
  here: string;
  /** Where the page's last address would lead back here. */
  to?: string;
}

/** The way back from an item to its page, as that was left. */
export function Crumbs({ page, label, here, to = lastVisit(page) }: CrumbsProps) {
  return (
    <p class="q-crumbs">
      <a href={to}>
        <Icon name="left" />
        {label}
      </a>
      <span>{here}</span>
    </p>
  );
}
