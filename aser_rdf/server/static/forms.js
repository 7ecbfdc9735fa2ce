// Forms that hold a text or a query. They are sent by GET, so that the result has a URL to share, unless it is too long.

const LONGEST_URL = 7000;

for (const form of document.querySelectorAll("form.composer")) {
  form.addEventListener("submit", () => {
    form.method = new URLSearchParams(new FormData(form)).toString().length > LONGEST_URL ? "post" : "get";
  });
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });
}
