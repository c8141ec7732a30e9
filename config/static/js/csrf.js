/** The headers that a POST, PUT, PATCH or DELETE to this site needs. */
export function csrfHeaders() {
  return { "X-CSRFToken": document.querySelector('meta[name="csrf-token"]').content };
}
