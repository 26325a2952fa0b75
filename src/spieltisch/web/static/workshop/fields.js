// The form's own controls: steppers, the copies of each card, and the marks on what is changed or at fault.

const form = document.getElementById("variant");
const within = (input, number) =>
  Math.min(Number(input.max), Math.max(Number(input.min), Math.round(number)));

export const fields = () => Object.fromEntries(new FormData(form));

export function drawFields() {
  const values = fields();
  for (const input of form.querySelectorAll(".setting [data-printed]")) {
    const setting = input.closest(".setting");
    setting.classList.toggle("changed", values[input.name] !== input.dataset.printed);
    for (const [index, copy] of setting.querySelectorAll(".copies i").entries()) {
      copy.classList.toggle("in", index < input.valueAsNumber);
    }
    for (const button of setting.querySelectorAll("[data-by]")) {
      const next = within(input, input.valueAsNumber + Number(button.dataset.by));
      button.setAttribute("aria-disabled", next === input.valueAsNumber);
    }
  }
  for (const total of form.querySelectorAll("[data-total]")) {
    const inputs = [...total.closest(".deck").querySelectorAll("input")];
    total.textContent = inputs.reduce((sum, input) => sum + (input.valueAsNumber || 0), 0);
  }
}

// Another option may bring other cards.
export function replaceCards(name, html) {
  const template = Object.assign(document.createElement("template"), { innerHTML: html });
  const wanted = template.content.querySelector(".cards");
  const shown = form.querySelector(`[data-option="${name}"] .cards`);
  if (shown && shown.dataset.codes !== wanted.dataset.codes) shown.replaceWith(wanted);
}

export function markFault({ options, entry }) {
  for (const place of form.querySelectorAll("[data-option], .cards [data-entry]")) {
    const about = options.includes(place.closest("[data-option]").dataset.option);
    const faulty = about && (place.dataset.entry ?? null) === (place.closest(".deck") ? entry : null);
    place.classList.toggle("faulty", faulty);
    if (!place.matches(".setting")) continue;
    for (const input of place.querySelectorAll("[data-printed]")) input.setAttribute("aria-invalid", faulty);
  }
  if (form.querySelector("#more .faulty")) document.getElementById("more").open = true;
}

function set(input, number) {
  input.value = Number.isNaN(number) ? input.dataset.printed : within(input, number);
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

form.addEventListener("click", ({ target }) => {
  if (!target.matches(".stepper [data-by]")) return;
  const input = target.parentElement.querySelector("input");
  set(input, input.valueAsNumber + Number(target.dataset.by));
});
form.addEventListener("focusout", ({ target }) => {
  if (target.matches(".stepper input") && target.value === "") set(target, Number.NaN);
});

drawFields();
if (form.querySelector("#more .changed")) document.getElementById("more").open = true;
