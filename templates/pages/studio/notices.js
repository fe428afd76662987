// Messages above the work. They cover nothing, and each can be closed.

import { create, element } from "../preview/dom.js";
import { Refusal } from "./engine.js";
/** @typedef {[label: string, act: () => unknown]} Action */

/**
 * What each topic says now. One that was closed stays here, so that the same words do not come back.
 * @type {Map<string, { text: string, box: HTMLElement }>}
 */
const notices = new Map();

/**
 * Replaces what a topic says. With no text, takes it away.
 * @param {string} topic
 * @param {string} text
 * @param {Action[]} actions
 * @param {"bad" | "plain"} tone
 */
export function notify(topic, text, actions = [], tone = "bad") {
  if (notices.get(topic)?.text === text) return;
  notices.get(topic)?.box.remove();
  notices.delete(topic);
  if (!text) return;
  const box = create("div", { className: `notice ${tone}` }, create("p", {}, text));
  for (const [label, act] of actions) {
    const onclick = () => {
      notify(topic, "");
      act();
    };
    box.append(create("button", { onclick }, label));
  }
  box.append(
    create("button", { className: "quiet", ariaLabel: "Close the message", onclick: () => box.remove() }, "✕"),
  );
  notices.set(topic, { text, box });
  element("notices").append(box);
}

/**
 * Tells the user if something that they asked for is refused.
 * @template Value
 * @param {Promise<Value>} attempt
 */
export function reported(attempt) {
  notify("refusal", "");
  return attempt.catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    notify("refusal", error.message);
  });
}
