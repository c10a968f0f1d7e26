// Makes a change of language come back to the same page, with what has been typed into it.

const NEVER_CARRIED = ["csrf_token", "request_id"];

const form = document.getElementById("language");

function carry(typed) {
  const passwords = [...typed.querySelectorAll("[type=password]")].map((field) => field.name);
  const own = [...form.elements].map((field) => field.name);
  const skipped = [...NEVER_CARRIED, ...passwords, ...own];
  for (const [name, value] of new FormData(typed)) {
    if (skipped.includes(name) || value instanceof File) continue;
    const field = Object.assign(document.createElement("input"), { type: "hidden", name, value });
    field.toggleAttribute("data-carried", true);
    form.append(field);
  }
}

form.addEventListener("submit", () => {
  form.elements.next.value = location.pathname + location.search;
  const typed = document.querySelector("form[data-typed]");
  if (!typed) return;
  for (const field of form.querySelectorAll("[data-carried]")) field.remove();
  carry(typed);
});
