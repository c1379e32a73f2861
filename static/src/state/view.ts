import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Me } from "../api/types";
import { type Calendar, type Period, readPeriod, siteCalendar } from "../time/period";
import { type Params, pickParams, type Route } from "./route";

/** Who is looking, at which address, and at which days. */
export interface View {
  me: Me;
  route: Route;
  calendar: Calendar;
  period: Period;
}

export const ViewContext = createContext<View | undefined>(undefined);

export function createView(me: Me, route: Route): View {
  const calendar = siteCalendar(me);
  return { me, route, calendar, period: readPeriod(route.params, calendar) };
}

export function useView(): View {
  const view = useContext(ViewContext);
  if (!view) throw new Error("useView needs a ViewContext");
  return view;
}

/** The period as the address spells it, for links that keep it. */
export function periodParams({ params }: Route): Params {
  return pickParams(params, ["period", "from", "to"]);
}

/** Whether someone may see a group's members and their jobs. */
export function oversees(me: Me, group: string): boolean {
  return me.admin || me.leads.includes(group);
}

/** Whether someone may see a group's totals. */
export function seesTotals(me: Me, group: string): boolean {
  return oversees(me, group) || me.groups.includes(group);
}
