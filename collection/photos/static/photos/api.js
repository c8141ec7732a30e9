// The photos API, and what both pages are told by the server.
import { csrfHeaders } from "../js/csrf.js";
import { toast } from "../js/toasts.js";

export const PHOTOS = "/api/v1/photos/";
export const UNREACHABLE = "The server did not answer. Check that it is running and that you are on its network.";
export const choices = JSON.parse(document.getElementById("choices").textContent);

export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const isBusy = (photo) => photo.progress === "waiting" || photo.progress === "reading";

/** The words of a refusal, whether it is about the whole request or about its fields. */
export function reason(status, body) {
  if (status === 401 || status === 403) return "You are signed out. Reload the page and sign in.";
  if (status === 404) return "That is no longer there. Reload the page to see what changed.";
  const words = body?.detail ?? Object.values(body ?? {}).flat().filter((part) => typeof part === "string").join(" ");
  return words || `That did not work (error ${status}). Try again.`;
}

/** Ask the API, and throw an Error in plain words if it refuses. */
export async function ask(method, path, body) {
  const headers = { ...csrfHeaders(), Accept: "application/json", "Content-Type": "application/json" };
  const response = await fetch(PHOTOS + path, { method, headers, body: body && JSON.stringify(body) }).catch(() => {
    throw new Error(UNREACHABLE);
  });
  const answer = await response.json().catch(() => null);
  if (!response.ok) throw new Error(reason(response.status, answer));
  return answer;
}

export function complain(error) {
  toast(error.message, "error");
}

/** Call `look` again and again, never twice at once, and through failures. Returns a function that stops it. */
export function keepLooking(look, milliseconds) {
  let timer;
  const again = () => {
    timer = setTimeout(async () => {
      await look().catch(() => {});
      if (timer) again();
    }, milliseconds);
  };
  again();
  return () => (timer = clearTimeout(timer));
}
