// @ts-check
// A Scramble as it is being planned, and the one command that it becomes.

/**
 * @typedef {object} Draft
 * @property {{against: string, victim?: string}[]} fronts One for each target.
 * @property {Record<string, {role: string, against: string}>} roles By Character.
 * @property {any[]} before The commands that go before the exchange.
 * @property {any[]} after Those that follow it.
 * @property {string} [way] The words of the way out that it came from, until it is changed.
 */

import { stepsOf, together } from "../screen.js";

export const ROLES = ["attack", "charm", "protect"];

const rolesIn = (plan, against) => Object.fromEntries(ROLES.flatMap((role) => (plan[role] ?? []).map((id) => [id, { role, against }])));

/** Starts on the site's own choice.
 * @returns {Draft} */
export function firstDraft(screen, against, player) {
  const plan = screen.find(against)?.plan ?? { attack: screen.party(player).attackers };
  return { fronts: [{ against, victim: plan.victim }], roles: rolesIn(plan, against), before: [], after: [] };
}

export function draftOfWay(way, against) {
  const steps = stepsOf(way.command);
  const at = steps.findIndex((step) => step.do === "scramble");
  const [before, after] = at < 0 ? [steps, []] : [steps.slice(0, at), steps.slice(at + 1)];
  return { fronts: [{ against, victim: way.victim }], roles: rolesIn(way, against), before, after };
}

export function withFront(draft, screen, against) {
  if (!draft.fronts.some((front) => front.against === against)) return { ...draft, fronts: [...draft.fronts, { against, victim: screen.find(against)?.plan?.victim }] };
  const fronts = draft.fronts.filter((front) => front.against !== against);
  if (!fronts.length) return draft;
  const roles = Object.entries(draft.roles).map(([id, job]) => [id, job.against === against ? { ...job, against: fronts[0].against } : job]);
  return { ...draft, fronts, roles: Object.fromEntries(roles) };
}

export function withRole(draft, id, role, against = draft.roles[id]?.against ?? draft.fronts[0].against) {
  return { ...draft, roles: { ...draft.roles, [id]: { role, against } } };
}

/** A victim cannot protect, so one who did attacks instead. */
export function withVictim(draft, against, victim) {
  const fronts = draft.fronts.map((front) => (front.against === against ? { against, victim } : front));
  return draft.roles[victim]?.role === "protect" ? withRole({ ...draft, fronts }, victim, "attack") : { ...draft, fronts };
}

/** Who may take a target's blow. A Disaster that has not struck yet may want to be told whom it befalls. */
export const victimsOf = (screen, against) => screen.find(against)?.plan?.victims ?? [];

/** The draft as it stands. The site works out what is left of it once its cards are played. */
export function sketchOf(draft, turn) {
  const exchanges = draft.fronts.map(({ against, victim }) => {
    const doing = (role) => Object.keys(draft.roles).filter((id) => draft.roles[id].role === role && draft.roles[id].against === against);
    return { do: "scramble", against, victim, ...Object.fromEntries(ROLES.map((role) => [role, doing(role)])) };
  });
  return { ...together([...draft.before, ...exchanges, ...draft.after]), turn };
}
