// A download leaves the page as it was. On a shared tablet, the owner's password must not stay in it.

const form = document.getElementById("backup");

form.addEventListener("submit", () => {
  // After the browser has read the form.
  setTimeout(() => {
    form.reset();
    form.querySelector(".problem")?.remove();
    document.getElementById("backup-started").hidden = false;
  });
});
