// `session-2.html#e46`, as search gives it, opens on the sentence that tells entry 46.
"use strict";
(() => {
  const source = /^#e\d+$/.test(location.hash) && document.querySelector(`.recap a[href$="${location.hash}"]`);
  if (!source) return;
  source.parentElement.classList.add("sought");
  source.scrollIntoView({ block: "center" });
})();
