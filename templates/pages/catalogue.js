// The filter of the packs page. Without this script it stays hidden, and every pack shows.

/**
 * @param {string} text
 * @returns {string} The text without accents or capitals, and with sizes as people type them.
 */
function plain(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("×", "x").toLowerCase();
}

const search = /** @type {HTMLElement} */ (document.querySelector("search"));
const field = /** @type {HTMLInputElement} */ (search.querySelector("input"));
const count = /** @type {HTMLOutputElement} */ (search.querySelector("output"));
const cards = [...document.querySelectorAll("article")].map((card) => {
  // The labels and the links are the same on every card, and would match every pack.
  const texts = [...card.querySelectorAll("h2, p, dd")].map((part) => part.textContent);
  return { card, text: plain(texts.join(" ")) };
});

/** Shows the packs that have every word in the field. */
function filter() {
  const words = plain(field.value).split(/\s+/).filter(Boolean);
  for (const { card, text } of cards) card.hidden = !words.every((word) => text.includes(word));
  const shown = cards.filter(({ card }) => !card.hidden).length;
  count.textContent = words.length > 0 ? `${shown} of ${cards.length}` : "";
}

field.addEventListener("input", filter);
search.hidden = false;
