/** Sends the photo that was taken or chosen, and shows what the game answers. */

const buttons = /** @type {HTMLFieldSetElement} */ (document.querySelector("fieldset"));
const answer = /** @type {HTMLOutputElement} */ (document.querySelector("output"));

/** @param {File} photo */
async function send(photo) {
  buttons.disabled = true;
  answer.textContent = answer.dataset.sending ?? "";
  try {
    // With no referrer at all, a browser would not name the page's origin.
    const sent = await fetch("photo", { method: "POST", body: photo, referrerPolicy: "origin" });
    answer.textContent = await sent.text();
    buttons.hidden = sent.ok;
  } catch {
    answer.textContent = answer.dataset.failed ?? "";
  }
  buttons.disabled = false;
}

for (const input of document.querySelectorAll("input")) {
  input.addEventListener("change", async () => {
    if (input.files?.length) await send(input.files[0]);
    input.value = "";
  });
}
