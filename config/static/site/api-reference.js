// @ts-check
import { csrfHeaders } from "../js/csrf.js";

const reference = /** @type {HTMLElement} */ (document.getElementById("reference"));

Reflect.get(
  window,
  "SwaggerUIBundle",
)({
  domNode: reference,
  url: reference.dataset.schema,
  docExpansion: "none",
  defaultModelsExpandDepth: 0,
  // Left unset, Swagger UI would send the schema's address to its makers' site to be checked.
  validatorUrl: null,
  /** @param {{headers: Record<string, string>}} request */
  requestInterceptor(request) {
    Object.assign(request.headers, csrfHeaders());
    return request;
  },
});
