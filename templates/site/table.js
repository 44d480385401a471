// Keeps the table screen current. The server answers 304 until something visible has changed.
"use strict";
(() => {
  const EVERY = 300; // milliseconds
  const PATIENCE = 8000;
  const [screen, news, lost, enlarge] = ["screen", "news", "lost", "enlarge"].map((id) =>
    document.getElementById(id),
  );
  let tag = screen.dataset.tag;

  async function follow() {
    try {
      const response = await fetch("screen.html", {
        cache: "no-store",
        headers: { "If-None-Match": `"${tag}"` },
        signal: AbortSignal.timeout?.(PATIENCE),
      });
      if (response.ok) {
        screen.innerHTML = await response.text();
        news.textContent = [...screen.querySelectorAll("h1, .latest li:first-child")]
          .map((part) => part.innerText)
          .join(". ");
        tag = response.headers.get("ETag").replaceAll('"', "");
      }
      lost.hidden = response.ok || response.status === 304;
    } catch {
      lost.hidden = false;
    }
    setTimeout(follow, EVERY);
  }

  enlarge.hidden = !document.fullscreenEnabled;
  enlarge.addEventListener("click", () => document.querySelector("main").requestFullscreen());
  follow();
})();
