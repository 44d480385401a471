// Playing a line. It keeps one key until the server has answered, so no retry records it twice.
import { element, refuse, say } from "./answers.js";
import { openPanel, panelFor } from "./panel.js";
import { page, post, recall, remember } from "./server.js";

const STILL_MEANT = 30000; // milliseconds, after which only a tap sends a line again
const OUTBOX = `outbox ${page.csrf.slice(0, 8)}`; // a key is good for one seat alone
const underway = new Set();
const outbox = () => recall(OUTBOX) ?? [];

export function newKey() {
  return [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("-");
}

function forget(line) {
  remember(OUTBOX, outbox().filter((one) => one.line !== line));
}

// Gives "played", "answered" for a question, "refused", "unsent", or "underway" for a line that is on its way already.
export async function play(line, { isTyped = false } = {}) {
  if (underway.has(line)) return "underway";
  const letter = outbox().find((one) => one.line === line) ?? { line, key: newKey(), time: Date.now() };
  forget(line);
  remember(OUTBOX, [...outbox(), letter]);
  underway.add(line);
  document.body.classList.add("busy");
  const answer = await post("/api/play?echo", { line, key: letter.key });
  underway.delete(line);
  document.body.classList.toggle("busy", underway.size > 0);
  const isSettled = answer.ok || (answer.body.error && answer.status < 500 && answer.status !== 429);
  if (isSettled) forget(line);
  showUnsent();
  if (isSettled && !answer.ok) {
    const asked = panelFor(answer.body.error);
    if (asked) return (await openPanel(asked)) ? "answered" : "refused";
    refuse(answer, page.page === "console" && !isTyped ? line : "");
    return "refused";
  }
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  say(...(answer.ok ? echoOf(answer.body) : []));
  document.dispatchEvent(new CustomEvent("sent", { detail: line }));
  return answer.ok ? "played" : "unsent";
}

// The feed tells the entry and its warnings. Only what else a correction did is added here.
function echoOf({ echo }) {
  return echo.length > 1 ? echo.map((line) => element("p", line.trim())) : [];
}

function showUnsent() {
  const notices = outbox().filter(({ line }) => !underway.has(line)).map(({ line }) => {
    const notice = document.getElementById("unsent-line").content.cloneNode(true);
    notice.querySelector("code").textContent = line;
    notice.querySelector("[data-retry]").onclick = () => play(line);
    notice.querySelector("[data-forget]").onclick = () => (forget(line), showUnsent());
    return notice;
  });
  document.getElementById("unsent").replaceChildren(...notices);
}

document.addEventListener("reconnected", async () => {
  for (const { line, time } of outbox()) {
    const isWaiting = outbox().some((one) => one.line === line);
    if (isWaiting && Date.now() - time < STILL_MEANT) await play(line);
  }
});
showUnsent();
