// What opens over the page, at a tap or in answer to a typed question.
import { refuse } from "./answers.js";
import { request } from "./server.js";

export const panel = document.getElementById("panel");

export async function openPanel(path) {
  const answer = await request(path);
  if (!answer.ok) return refuse(answer);
  panel.innerHTML = answer.body;
  panel.close();
  panel.showModal();
  panel.scrollTo(0, 0);
  return true;
}

// The panel that answers a line which records nothing, if there is one.
export function panelFor({ code, command = "" }) {
  if (code === "nothing-to-prepare") return "/ui/prepared";
  const [, name] = command.match(/^(?:about|quests)\b ?(.*)$/s) ?? [];
  return name === undefined ? null : `/ui/about?name=${encodeURIComponent(name.replace(/^"(.*)"$/s, "$1").replaceAll('\\"', '"'))}`;
}
