// The top of the tray: choosing photos, and watching them go up.
import { Icon, html, useEffect, useState } from "../js/preact.js";
import { choices, counted } from "./api.js";

function Picker({ uploads, label, icon, kind, ...input }) {
  const take = ({ target }) => {
    uploads.add(target.files);
    target.value = "";
  };
  return html`<label class="button large picker ${kind}">
    <${Icon} name=${icon} />${label}<input type="file" class="sr-only" onChange=${take} ...${input} />
  </label>`;
}

/** Files may be dropped or pasted anywhere on the page. Returns whether some are being dragged over it. */
function useDropping(uploads) {
  const [over, setOver] = useState(false);
  useEffect(() => {
    const hover = (isOver) => (event) => {
      event.preventDefault();
      setOver(isOver);
    };
    addEventListener("dragover", hover(true));
    addEventListener("dragleave", hover(false));
    addEventListener("drop", hover(false));
    addEventListener("drop", (event) => uploads.add(event.dataTransfer.files));
    addEventListener("paste", (event) => uploads.add(event.clipboardData.files));
  }, []);
  return over;
}

export function Chooser({ uploads, isFirst }) {
  const over = useDropping(uploads);
  return html`<section class="dropzone chooser ${over ? "over" : ""}" aria-label="Send photos">
    ${isFirst && html`<div class="viewfinder" aria-hidden="true">${Array.from({ length: 9 }, () => html`<i></i>`)}</div>`}
    <p class=${isFirst ? "lead" : ""}>One card, a binder page, a spread on the table or a flatbed scan.</p>
    <div class="cluster">
      <${Picker} uploads=${uploads} label="Take a photo" icon="camera" kind="primary camera" accept="image/*" capture="environment" />
      <${Picker} uploads=${uploads} label="Choose photos" icon="image" kind="" accept=${choices.accept} multiple />
    </div>
    <p class="muted small wide-only">Or drop a few hundred here at once.</p>
    ${isFirst && html`<p class="muted small">
      Get whole cards in the frame, and tilt sleeves away from the lamp. JPEG, PNG, WebP, TIFF or HEIC, up
      to ${choices.megapixels} megapixels and ${choices.megabytes} MB each.
    </p>`}
  </section>`;
}

function Failed({ upload, uploads }) {
  const { name } = upload.file;
  return html`<li>
    <div class="grow"><b class="file-name">${name}</b><p class="bad small">${upload.error}</p></div>
    ${upload.canRetry && html`<button class="button" aria-label="Retry ${name}" onClick=${() => uploads.retry([upload])}>Retry</button>`}
    <button class="button quiet square" aria-label="Dismiss ${name}" onClick=${() => uploads.drop(upload)}><${Icon} name="close" /></button>
  </li>`;
}

export function Sending({ uploads }) {
  const { waiting, arrived } = uploads;
  const failed = uploads.list.filter((upload) => upload.error);
  const total = arrived + waiting.length;
  if (!uploads.list.length) return null;
  return html`<section class="panel stack tight" aria-label="Uploads">
    ${waiting.length > 0 && html`
      <p class="spread"><b class="truncate">Sending ${waiting[0].file.name}</b><span class="nowrap">${arrived + 1} of ${total}</span></p>
      <progress aria-label="Sending ${waiting[0].file.name}" value=${waiting[0].sent}></progress>
      ${total > 1 && html`<progress class="tone-info" aria-label="Photos sent" max=${total} value=${arrived}></progress>`}
      <p class="muted small">${waiting[0].retried ? "The connection broke. Trying again." : "Keep this page open until all are sent."}</p>`}
    ${failed.length > 0 && html`
      <p class="spread" role="alert">
        <b>${counted(failed.length, "file")} could not be sent</b>
        ${failed.filter((upload) => upload.canRetry).length > 1 &&
        html`<button class="button" onClick=${() => uploads.retry(failed)}>Retry all</button>`}
      </p>
      <ul class="rows">${failed.map((upload) => html`<${Failed} key=${upload.key} upload=${upload} uploads=${uploads} />`)}</ul>`}
  </section>`;
}
