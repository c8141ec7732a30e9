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

import { isGone, stepsOf, together } from "../screen.js";
import { legal } from "../sheets/plays.js";

export const ROLES = ["attack", "charm", "protect"];

const rolesIn = (plan, against) => Object.fromEntries(ROLES.flatMap((role) => (plan[role] ?? []).map((id) => [id, { role, against }])));

/** Starts on the site's own choice, or against another player on all attacking who are face up.
 * @returns {Draft} */
export function firstDraft(screen, against, player) {
  const plan = screen.find(against)?.plan ?? { attack: screen.party(player).helpers.filter((id) => !screen.piece(id).hidden) };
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

/** Of a card's legal uses, the one that is likeliest to be meant in this Scramble. */
export function likelyUse(draft, play) {
  const { against, victim } = draft.fronts[0];
  const doing = (role) => Object.keys(draft.roles).filter((id) => draft.roles[id].role === role);
  const users = play.half === "charm" ? [...doing("charm"), victim] : [victim, ...doing("attack")];
  const place = (liked, id) => (liked.includes(id) ? liked.indexOf(id) : liked.length);
  const rank = ({ command }) => 100 * place([play.helps ? victim : against], command.target) + place(users, command.on ?? command.to);
  return legal(play.uses).sort((one, other) => rank(one) - rank(other))[0].command;
}

/** Who may take a target's blow. A Disaster that has not struck yet may want to be told whom it befalls. */
export const victimsOf = (screen, against) => screen.find(against)?.plan?.victims ?? [];

function isSettled(now, ready, against) {
  const [was, is] = [now.piece(against), ready.piece(against)];
  return isGone(is) || (is.gate?.open && !was.gate?.open) || is.charmed_by !== was.charmed_by;
}

/** `ready` is the screen once the cards `before` are played: they may leave nothing to fight. */
export function commandOf(draft, now, ready, player) {
  const { helpers } = ready.party(player);
  const exchanges = draft.fronts.filter(({ against }) => !isSettled(now, ready, against)).map(({ against, victim }) => {
    const doing = (role) => helpers.filter((id) => draft.roles[id]?.role === role && draft.roles[id].against === against && id !== against);
    const victims = victimsOf(ready, against);
    return { do: "scramble", against, victim: victims.includes(victim) ? victim : ready.find(against)?.plan?.victim ?? undefined, ...Object.fromEntries(ROLES.map((role) => [role, doing(role)])) };
  });
  const steps = [...draft.before, ...exchanges, ...draft.after];
  return { ...together(steps), turn: now.turn };
}
